import { deflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { readPdf } from './read.js';

const ROWS = Array.from({ length: 40 }, (_, at) => `BT /F 9 Tf 50 ${800 - 12 * at} Td (Row${at ** 3}) Tj ET`);
const PLAIN = Buffer.from(ROWS.join('\n'));
const GOOD = deflateSync(PLAIN);
const zeroed = (from: number, to?: number) => Buffer.from(GOOD).fill(0, from, to);

/** Two pages. Object 5 is a good stream, 6 is `data`, and 7 is a list of both. */
function pdfWith(data: Buffer, secondContents = '6 0 R'): Buffer {
  const font = '/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>';
  const page = (contents: string) =>
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]${font}/Contents ${contents}>>`;
  const stream = (bytes: Buffer) =>
    `<</Length ${bytes.length}/Filter/FlateDecode>>\nstream\n${bytes.toString('latin1')}\nendstream`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    '<</Type/Pages/Count 2/Kids[3 0 R 4 0 R]>>',
    page('5 0 R'),
    page(secondContents),
    stream(GOOD),
    stream(data),
    '[5 0 R 6 0 R]',
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`, 'latin1');
}

describe("a page's content", () => {
  it.each(
    Object.entries({
      'a hole at its start': pdfWith(zeroed(0, 40)),
      'a hole in its middle': pdfWith(zeroed(150, 200)),
      'a hole in one of its streams': pdfWith(zeroed(150, 200), '[5 0 R 6 0 R]'),
      'a hole in one of a list of streams': pdfWith(zeroed(150, 200), '7 0 R'),
    }),
  )('is damaged with %s', async (_, bytes) => {
    const message = expect.stringContaining('page 2');
    await expect(readPdf(bytes)).rejects.toMatchObject({ code: 'document_damaged', message });
  });

  it.each([
    ['a wrong checksum', pdfWith(zeroed(GOOD.length - 4)), 40],
    ['no checksum', pdfWith(GOOD.subarray(0, -4)), 40],
    ['bytes after its end', pdfWith(Buffer.concat([GOOD, Buffer.from('junk')])), 40],
    ['damage that no page uses', pdfWith(zeroed(150, 200), '5 0 R'), 40],
    ['nothing to draw', pdfWith(deflateSync('')), 0],
    ['no bytes', pdfWith(Buffer.alloc(0)), 0],
  ])('is read with %s', async (_, bytes, count) => {
    expect((await readPdf(bytes)).pages.map((page) => page.words.length)).toEqual([40, count]);
  });
});
