import sharp from 'sharp';
import { afterAll, describe, expect, it } from 'vitest';
import { tempFile } from '../../../test/support/files.js';
import { makePdf, pageOfLines } from '../../../test/support/pdf.js';
import { scanOfPage } from '../../../test/support/scan.js';
import { Pool } from '../../pool/pool.js';
import { detectType } from '../detect.js';
import type { Box, Page } from '../model.js';
import { DocumentReader, type ReadOptions } from '../reader.js';

const pool = new Pool({ size: 1 });
const reader = new DocumentReader(pool);
afterAll(() => pool.close());

const LINES = [
  'Invoice number 20417 for your order',
  'Delivered to the north warehouse',
  'Total amount due 1,284.50',
];
const SIZE = { width: 320, height: 150 };
const SLIP = { ...pageOfLines(LINES, 12), ...SIZE };
const TEXT = LINES.join(' ');

async function read(bytes: Uint8Array, options?: ReadOptions): Promise<Page[]> {
  const path = tempFile(bytes);
  return (await reader.read(path, await detectType(path), options)).pages;
}

const textOf = (page: Page | undefined) => page?.words.map((word) => word.text).join(' ');

/** The mean grey inside a box, in a drawing of the page. */
async function greyIn(png: Uint8Array, scale: number, box: Box): Promise<number> {
  const [left = 0, top = 0, right = 0, bottom = 0] = box.map((value) => Math.round(value * scale));
  const part = await sharp(png)
    .extract({ left, top, width: right - left, height: bottom - top })
    .toBuffer();
  return (await sharp(part).stats()).channels[0]?.mean ?? 255;
}

describe('images', () => {
  it.each([90, 183, 268])(
    'reads a scan turned by %i°, and draws it in the frame of its boxes',
    async (degrees) => {
      const scan = await scanOfPage(SLIP, { degrees });
      const [page] = (await read(scan)) as [Page];
      expect(textOf(page)).toBe(TEXT);
      expect(page.rotation).toBeCloseTo(360 - degrees, 0);
      const { png, width, height } = await reader.renderPage(tempFile(scan), 'png', 1, { width: 800 });
      expect(width / height).toBeCloseTo(page.width / page.height, 1);
      for (const { box } of page.words) expect(await greyIn(png, width / page.width, box)).toBeLessThan(235);
    },
  );

  it('reads every line of small print once, in order', async () => {
    const nouns = ['goods', 'parts', 'tools', 'boxes', 'papers', 'orders', 'crates', 'samples', '12 pallets'];
    const lines = nouns.map((noun) => `The seller keeps the title to these ${noun} until they are paid for`);
    const [page] = await read(
      await scanOfPage({ ...pageOfLines(lines), width: 400, height: 220 }, { dpi: 200 }),
    );
    expect(textOf(page)).toBe(lines.join(' '));
  });

  it("follows a photo's EXIF orientation", async () => {
    const photo = sharp(await scanOfPage(SLIP, { degrees: 270 })).withMetadata({ orientation: 6 });
    const [page] = await read(await photo.jpeg().toBuffer());
    expect([textOf(page), page?.rotation]).toEqual([TEXT, undefined]);
  });

  it('reads accents and currency signs without being told the language', async () => {
    const lines = [
      'Rechnung für die Lieferung nach Köln',
      'Größe und Menge wie bestellt',
      'Betrag 1.284,50 €',
    ];
    const scan = await scanOfPage({ ...pageOfLines(lines, 12), ...SIZE }, { dpi: 200 });
    const [page] = await read(await sharp(scan).webp().toBuffer());
    expect(textOf(page)).toBe(lines.join(' '));
  });

  it('reads each page of a TIFF, knows the blank one, and copies a page out', async () => {
    const sheets = [
      await scanOfPage({ ...SIZE, texts: [{ text: '.', x: 99, y: 70 }] }),
      await scanOfPage(SLIP),
    ];
    const tiff = await sharp(sheets, { join: { animated: true } })
      .tiff({ compression: 'lzw' })
      .toBuffer();
    const pages = await read(tiff);
    expect([pages.map(textOf), pages.map((page) => page.blank)]).toEqual([
      ['', TEXT],
      [true, undefined],
    ]);
    const { value: part } = await reader.selectPages(tempFile(tiff), 'tiff', [[2]]).next();
    expect((await read(part)).map(textOf)).toEqual([TEXT]);
  });

  it('names a truncated image, one that is too large, and a language that it lacks', async () => {
    const scan = await scanOfPage(SLIP);
    await expect(read(scan.subarray(0, scan.length / 2))).rejects.toThrow('image is damaged or truncated');
    await expect(read(scan, { languages: ['xx'] })).rejects.toThrow('OCR has no language "xx"');
    const jpeg = await sharp(scan).jpeg().toBuffer();
    jpeg.set([0x30, 0, 0x30, 0], jpeg.indexOf(Buffer.from([0xff, 0xc0])) + 5);
    await expect(read(jpeg)).rejects.toThrow('151 megapixels, and the limit is 100');
  });
});

describe('PDF pages', () => {
  it('runs OCR only where there is no text to speak of', async () => {
    const stamped = { ...SIZE, image: await scanOfPage(SLIP), texts: [{ text: 'Received', x: 50, y: 130 }] };
    const pdf = await makePdf([SLIP, stamped, SIZE]);
    const pages = await read(pdf);
    expect(pages.map((page) => [page.source, page.textLayer, page.blank, textOf(page)])).toEqual([
      ['text', undefined, undefined, TEXT],
      ['ocr', 'missing', undefined, `${TEXT} Received`],
      ['text', undefined, true, ''],
    ]);
    expect((await read(pdf, { ocr: 'never' }))[1]).toMatchObject({ source: 'text', textLayer: 'missing' });
  });

  it('puts OCR boxes where the text layer has them', async () => {
    const pdf = await makePdf([SLIP]);
    const [[text], [ocr]] = [await read(pdf), await read(pdf, { ocr: 'always' })];
    expect([ocr?.source, textOf(ocr)]).toEqual(['ocr', TEXT]);
    const edges = (page: Page | undefined) => page?.words.flatMap((word) => word.box) ?? [];
    const errors = edges(ocr).map((edge, index) => Math.abs(edge - (edges(text)[index] ?? 0)));
    expect(Math.max(...errors)).toBeLessThan(4);
  });

  it('does not trust a font that maps its glyphs to nothing', async () => {
    const stream = (body: string) => `<</Length ${body.length}>>stream\n${body}\nendstream`;
    const objects = [
      '<</Type/Catalog/Pages 2 0 R>>',
      '<</Type/Pages/Kids[3 0 R]/Count 1>>',
      '<</Type/Page/Parent 2 0 R/MediaBox[0 0 320 150]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>',
      stream(`BT /F 12 Tf 50 90 Td (${LINES[0]}) Tj ET`),
      '<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 6 0 R>>',
      stream('begincmap 1 beginbfrange <21> <7e> <e021> endbfrange endcmap'),
    ];
    const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('');
    const [page] = await read(Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`));
    expect([page?.source, page?.textLayer, textOf(page)]).toEqual(['ocr', 'garbage', LINES[0]]);
  });
});
