import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { parseContent } from '../parse.js';
import { docxPages } from './docx-pages.js';

const paragraph = (text: string, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr><w:t>${text}</w:t></w:p>`;
const cell = (text: string, properties = '') =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${paragraph(text)}</w:tc>`;
const table = (...rows: string[]) => `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`;
const HEADING = cell('Region') + cell('Depot');

function pagesOf(body: string, numbering = '') {
  return docxPages(
    zipSync({
      'word/document.xml': strToU8(`<w:document><w:body>${body}</w:body></w:document>`),
      'word/numbering.xml': strToU8(`<w:numbering>${numbering}</w:numbering>`),
    }),
  );
}

const parsed = (pages: ReturnType<typeof pagesOf>) => parseContent({ type: 'docx', pages, xml: null });

it('gives a table as one in Markdown, with a merged cell in each of its rows', () => {
  const rows = [
    cell('North', '<w:vMerge w:val="restart"/>') + cell('Leeds'),
    cell('', '<w:vMerge/>') + cell('York'),
  ];
  const { markdown } = parsed(pagesOf(paragraph('Before') + table(HEADING, ...rows) + paragraph('After')));
  expect(markdown).toBe(
    'Before\n\n| Region | Depot |\n| --- | --- |\n| North | Leeds |\n| North | York |\n\nAfter',
  );
});

it('gives a long table once, and its text with the pages that it is on', () => {
  const rows = Array.from({ length: 70 }, (_, at) => cell('North') + cell(`Yard ${at}`));
  const pages = pagesOf(table(HEADING, ...rows));
  const whole = parsed(pages);
  expect(whole.tables.map((each) => each.rows.length)).toEqual([70]);
  expect(whole.markdown.match(/Yard 69/g)).toHaveLength(1);
  expect(whole.pages.map(({ text }) => text.includes('Yard 69'))).toEqual([false, true]);
  expect(parsed(pages.slice(1)).markdown).toContain('Yard 69');
});

it('writes the bullets and numbers of lists', () => {
  const level = (format: string, text: string) =>
    `<w:lvl><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const levels = level('decimal', '%1.') + level('lowerLetter', '%1%2)') + level('bullet', 'o');
  const numbering = `<w:abstractNum w:abstractNumId="4">${levels}</w:abstractNum>
    <w:num w:numId="1"><w:abstractNumId w:val="4"/></w:num>`;
  const items = [0, 1, 1, 2, 0, 1].map((depth) =>
    paragraph('Pay', `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr>`),
  );
  const { text, markdown } = parsed(pagesOf(items.join(''), numbering));
  expect(text).toBe('1. Pay\n1a) Pay\n1b) Pay\n• Pay\n2. Pay\n2a) Pay');
  expect(markdown).toContain('\n- Pay\n');
});

it('names a column after the heading that spans it', () => {
  const top = cell('Depot', '<w:vMerge w:val="restart"/>') + cell('Spring', '<w:gridSpan w:val="2"/>');
  const under = cell('', '<w:vMerge/>') + cell('Units') + cell('Value');
  const { tables } = parsed(pagesOf(table(top, under, cell('Leeds') + cell('12') + cell('120.00'))));
  expect(tables[0]?.rows).toEqual([{ Depot: 'Leeds', 'Spring Units': '12', 'Spring Value': '120.00' }]);
});

it('refuses a row far wider than Word allows', () => {
  const wide = cell('Depot', '<w:gridSpan w:val="60"/>');
  expect(parsed(pagesOf(table(wide, HEADING))).text).toContain('Region');
  expect(() => pagesOf(table(wide.repeat(5), HEADING))).toThrow('damaged');
});

it('finds the tables in a reading that was kept with no places for them', () => {
  const rows = [
    ['Part', 'Count', 'Cost'],
    ['Pump', '2', '9.00'],
  ];
  const pages = pagesOf(table(...rows.map((row) => row.map((text) => cell(text)).join(''))));
  const kept = pages.map(({ statedTables: _, ...page }) => ({ ...page, tables: [{ name: null, rows }] }));
  expect(parsed(kept).tables).toEqual(parsed(pages).tables);
});
