import { PDF } from '@libpdf/core';
import { strToU8, zipSync } from 'fflate';
import sharp from 'sharp';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { tempFile } from '../../../test/support/files.js';
import { makePdf, pageOfLines } from '../../../test/support/pdf.js';
import { detectTypeOfBytes } from '../detect.js';
import type { Page } from '../model.js';
import { parseContent } from '../parse.js';
import type { Source } from '../source.js';
import { writeXlsx } from '../tabular/workbook.js';
import { readContent } from './content.js';
import { unpack } from './office.js';
import { renderPage } from './render.js';
import { selectPages } from './select.js';

async function sourceOf(bytes: Uint8Array, password?: string) {
  return { path: tempFile(bytes), type: await detectTypeOfBytes(bytes), password };
}

const pagesOf = async (bytes: Uint8Array) => (await readContent(await sourceOf(bytes))).pages;
const partOf = async (source: Source, pages: number[]) =>
  (await selectPages(source, [pages]))[0] as Uint8Array;
const textOf = (page: Page | undefined) => page?.words.map((word) => word.text).join(' ');
const THREE = ['One', 'Two', 'Three'];

afterEach(() => vi.useRealTimers());

describe('reading', () => {
  it('reads a Word file with its letterhead, its table in columns, and no deleted text', async () => {
    const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
    const row = (...cells: string[]) =>
      `<w:tr>${cells.map((text) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`).join('')}</w:tr>`;
    const title = `<w:p>${run('Invoice 00')}<w:del>${run('9')}</w:del>${run('7')}</w:p>`;
    const table = `<w:tbl>${row('Item', 'Price')}${row('Nuts &amp; &lt;bolts&gt;', '1.50')}</w:tbl>`;
    const [page] = await pagesOf(
      zipSync({
        'word/document.xml': strToU8(`<w:document><w:body>${title}${table}</w:body></w:document>`),
        'word/header1.xml': strToU8(`<w:hdr><w:p>${run('Acme')}</w:p></w:hdr>`),
      }),
    );
    expect(textOf(page)).toBe('Acme Invoice 007 Item Price Nuts & <bolts> 1.50');
    expect(page?.words.at(-1)?.box[0]).toBe(page?.words[4]?.box[0]);
    expect(parseContent({ type: 'docx', pages: [page], xml: null }).tables).toEqual([
      { columns: ['Item', 'Price'], rows: [{ Item: 'Nuts & <bolts>', Price: '1.50' }] },
    ]);
  });

  it('keeps the cells of a Word row that begins further in under their headings', async () => {
    const cells = (...texts: string[]) =>
      texts.map((text) => `<w:tc><w:p><w:t>${text}</w:t></w:p></w:tc>`).join('');
    const indented = `<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>${cells('Nuts', '1.50')}</w:tr>`;
    const table = `<w:tbl><w:tr>${cells('Code', 'Item', 'Price')}</w:tr>${indented}</w:tbl>`;
    const [page] = await pagesOf(
      zipSync({ 'word/document.xml': strToU8(`<w:document><w:body>${table}</w:body></w:document>`) }),
    );
    expect(page?.statedTables?.[0]?.grid?.rows[1]).toEqual(['', 'Nuts', '1.50']);
    expect(page?.words.at(-1)?.box[0]).toBe(page?.words[2]?.box[0]);
  });

  it('reads hours that were added up as hours, and not as a day in 1900', async () => {
    const parts = unpack(await writeXlsx([{ name: 'A', rows: [[7]] }]), 'file', /./);
    const sheet = Buffer.from(parts['xl/worksheets/sheet1.xml'] ?? []).toString();
    const cells =
      '<c r="A1" s="0"><v>1.0625</v></c><c r="B1" s="0"><v>10.5</v></c><c r="C1" s="0"><v>0.25</v></c>';
    const format = '<numFmts><numFmt numFmtId="164" formatCode="[hh]:mm:ss"/></numFmts>';
    const [page] = await pagesOf(
      zipSync({
        ...parts,
        'xl/styles.xml': strToU8(`<styleSheet>${format}<cellXfs><xf numFmtId="164"/></cellXfs></styleSheet>`),
        'xl/worksheets/sheet1.xml': strToU8(sheet.replace(/<c .*<\/c>/, cells)),
      }),
    );
    expect(page?.grid?.rows).toEqual([['25:30:00', '252:00:00', '06:00:00']]);
  });

  it('reads a mail that has only HTML', async () => {
    const mail =
      'From: a@example.com\nSubject: Bill\nContent-Type: text/html\n\n<style>p{}</style><p>Total&nbsp;5</p>';
    expect(textOf((await pagesOf(strToU8(mail)))[0])).toBe('From: a@example.com Subject: Bill Total 5');
  });

  it('reads what was typed into a PDF form', async () => {
    const pdf = await PDF.load(await makePdf([pageOfLines(['Total'])]));
    const field = pdf.getOrCreateForm().createTextField('total', { defaultValue: '99.50' });
    pdf.getPage(0)?.drawField(field, { x: 100, y: 775, width: 100, height: 20 });
    expect(textOf((await pagesOf(await pdf.save()))[0])).toBe('Total 99.50');
  });

  it("keeps a formula's error in sight", async () => {
    const parts = unpack(await writeXlsx([{ name: 'A', rows: [[7]] }]), 'file', /./);
    const sheet = Buffer.from(parts['xl/worksheets/sheet1.xml'] ?? []).toString();
    const broken = strToU8(sheet.replace(/<c .*<\/c>/, '<c r="A1" t="e"><f>1/0</f><v>#DIV/0!</v></c>'));
    const [page] = await pagesOf(zipSync({ ...parts, 'xl/worksheets/sheet1.xml': broken }));
    expect(page?.grid?.rows).toEqual([['#DIV/0!']]);
  });
});

describe('selecting pages', () => {
  it('copies pages out of a protected PDF, with the same bytes on another day', async () => {
    const pages = THREE.map((text) => pageOfLines([text]));
    const source = await sourceOf(await makePdf(pages, { password: 'secret' }), 'secret');
    const part = await partOf(source, [3, 1]);
    expect((await pagesOf(part)).map(textOf)).toEqual(['Three', 'One']);
    vi.setSystemTime('2031-05-06');
    expect(await partOf(source, [3, 1])).toEqual(part);
    expect((await pagesOf(await partOf(source, [1, 2, 3]))).map(textOf)).toEqual(THREE);
  });

  it('cuts many groups at once, each as it would be cut alone', async () => {
    const source = await sourceOf(await makePdf(THREE.map((text) => pageOfLines([text]))));
    const groups = [[2], [1, 2, 3], [2, 3]];
    const alone = await Promise.all(groups.map((pages) => partOf(source, pages)));
    expect(await selectPages(source, groups)).toEqual(alone);
  });

  it('copies worksheets, with the same bytes on another day', async () => {
    const source = await sourceOf(await writeXlsx(THREE.map((name) => ({ name, rows: [[name]] }))));
    const part = await partOf(source, [2]);
    expect((await pagesOf(part)).map((page) => page.grid)).toEqual([{ name: 'Two', rows: [['Two']] }]);
    vi.setSystemTime('2031-05-06');
    expect(await partOf(source, [2])).toEqual(part);
  });

  it('copies pages of text, and refuses one that is not there', async () => {
    const source = await sourceOf(strToU8(THREE.join('\f')));
    expect((await pagesOf(await partOf(source, [1, 3]))).map(textOf)).toEqual(['One', 'Three']);
    await expect(partOf(source, [4])).rejects.toThrow('There is no page 4');
  });
});

it.each([
  [
    'a turned PDF page',
    () => makePdf([{ rotate: 90, texts: [{ text: 'HELLO', x: 400, y: 700, size: 20 }] }]),
  ],
  ['plain text', async () => strToU8('\n\n\n          HELLO')],
])('draws %s with the ink where the box is', async (_, make) => {
  const bytes = await make();
  const { png, width, height } = await renderPage(await sourceOf(bytes), 1, { width: 595 });
  const { info } = await sharp(png).trim().toBuffer({ resolveWithObject: true });
  const [left = 0, top = 0] = (await pagesOf(bytes))[0]?.words[0]?.box ?? [];
  expect([width, height]).toEqual([595, 842]);
  expect(Math.hypot(left + (info.trimOffsetLeft ?? 0), top + (info.trimOffsetTop ?? 0))).toBeLessThan(4);
});
