import { randomBytes } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { zipSync } from 'fflate';
import { afterAll, describe, expect, it } from 'vitest';
import { tempFile } from '../../test/support/files.js';
import { makePdf, pageOfLines } from '../../test/support/pdf.js';
import { LIMITS } from '../core/limits.js';
import { Pool } from '../pool/pool.js';
import { detectType } from './detect.js';
import type { Page } from './model.js';
import { DocumentReader, type ReadOptions } from './reader.js';
import { formatData } from './tabular/format.js';

const pool = new Pool({ size: 2 });
const reader = new DocumentReader(pool);
afterAll(() => pool.close());

async function read(contents: string | Uint8Array, options?: ReadOptions) {
  const path = tempFile(contents);
  return reader.read(path, await detectType(path), options);
}

const textOf = (page: Page | undefined) => page?.words.map((word) => word.text).join(' ');

function oldOffice(stream: string): Buffer {
  return Buffer.concat([
    Buffer.from('d0cf11e0a1b11ae1', 'hex'),
    Buffer.alloc(600),
    Buffer.from(stream, 'utf16le'),
  ]);
}

/** Only its directory says that it is huge, which is all that is looked at. */
function zipBomb(): Buffer {
  const zip = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(600_000) }));
  const unpackedSizeField = zip.lastIndexOf('PK\x01\x02') + 24;
  zip.writeUInt32LE(LIMITS.unpackedBytes + 1, unpackedSizeField);
  return zip;
}

describe('reading', () => {
  it('reads and counts the pages of a PDF', async () => {
    const bytes = await makePdf([pageOfLines(['One']), pageOfLines(['Two'])]);
    expect((await read(bytes)).pages.map(textOf)).toEqual(['One', 'Two']);
    expect(await reader.countPages(tempFile(bytes), 'pdf')).toBe(2);
  });

  it('gives every page of a long PDF once, in order', async () => {
    const texts = Array.from({ length: 76 }, (_, index) => `Page ${index + 1}`);
    const { pages } = await read(await makePdf(texts.map((text) => pageOfLines([text]))));
    expect(pages.map(textOf)).toEqual(texts);
  });

  it('keeps the columns of plain text lined up, and its form feeds as pages', async () => {
    const { pages } = await read('Item      Amount\nBolt        3.00\n\fTotal');
    expect(pages.map(textOf)).toEqual(['Item Amount Bolt 3.00', 'Total']);
    expect(pages[0]?.words[1]?.box[2]).toBe(pages[0]?.words[3]?.box[2]);
  });

  it('decodes XML by its declaration', async () => {
    const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><a><b:Name>Müller &amp; Co</b:Name></a>';
    const content = await read(Buffer.from(xml, 'latin1'));
    expect([content.xml, textOf(content.pages[0])]).toEqual([xml, 'Name: Müller & Co']);
  });

  it('gives a grid for a workbook, and for a list with one column', async () => {
    const { pages } = await read(await formatData([{ a: 1 }], 'xlsx'));
    expect(pages).toMatchObject([{ source: 'grid', grid: { rows: [['a'], [1]] } }]);
    expect(await reader.readGrids(tempFile('key\n007'), 'text')).toEqual([
      { name: null, rows: [['key'], ['007']] },
    ]);
  });
});

describe('a file that cannot be read', () => {
  const cut = async (bytes: Promise<Uint8Array>) => (await bytes).subarray(0, -40);

  it.each([
    ['is empty', () => ''],
    ['PDF is damaged or truncated', () => '%PDF-1.7\n1 0 obj'],
    ['XLSX file is damaged or truncated', () => cut(formatData([1], 'xlsx'))],
    ['XML file is damaged or truncated', () => '<?xml version="1.0"?><a><b>1</b>'],
    ['PDF is password-protected', () => makePdf([{}], { password: 'secret' })],
    ['Office file is password-protected', () => oldOffice('EncryptedPackage')],
    ['old Excel workbook', () => oldOffice('Workbook')],
    ['old Word document', () => oldOffice('WordDocument')],
    ['HEIC photo', () => Buffer.from('\0\0\0\x18ftypheic\0\0\0\0mif1heic')],
    ['ZIP archive', () => zipSync({ 'a.pdf': new Uint8Array(9) })],
    ['unknown type', () => new Uint8Array(64).fill(1)],
    ['the limit is 500 MB', zipBomb],
    ['2,001 pages, and the limit is 2,000', () => makePdf(new Array(2001).fill({}))],
  ])('says "%s"', async (words, make) => {
    await expect(read(await make())).rejects.toMatchObject({
      transient: false,
      message: expect.stringContaining(words),
    });
  });

  it('is refused by its size', async () => {
    const path = tempFile('%PDF-1.7');
    truncateSync(path, LIMITS.fileBytes + 1);
    await expect(reader.read(path, 'pdf')).rejects.toThrow('the limit is 100 MB');
  });

  it('has no page count', async () => {
    expect(await reader.countPages(tempFile('%PDF-1.7'), 'pdf')).toBeNull();
  });
});
