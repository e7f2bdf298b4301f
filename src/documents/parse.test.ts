import { describe, expect, it } from 'vitest';
import { typed } from '../../test/support/invoices/typed.js';
import { makePdf, type TextSpec } from '../../test/support/pdf.js';
import { typeset } from './formats/typeset.js';
import type { Word } from './model.js';
import { parseContent } from './parse.js';
import { readPdf } from './pdf/read.js';

const parsePdf = async (texts: TextSpec[]) => parseContent(await readPdf(await makePdf([{ texts }])));
const tablesOf = (text: string) => parseContent(typed(text)).tables;

const parseTyped = (text: string) => parseContent({ type: 'text', pages: typeset(text), xml: null });
const parseWords = (words: Word[]) =>
  parseContent({
    type: 'pdf',
    pages: [{ number: 1, width: 595, height: 842, source: 'text', words }],
    xml: null,
  });

/** A line of letters 5 points wide, with its spaces stretched to make it 200 wide. */
function justified(line: string, left: number, top: number): Word[] {
  const texts = line.split(' ');
  const space = (200 - 5 * texts.join('').length) / (texts.length - 1);
  return texts.map((text, at) => {
    const x = left + 5 * texts.slice(0, at).join('').length + at * space;
    return { text, box: [x, top, x + 5 * text.length, top + 10] };
  });
}

const LOOSE_LINES = [
  'every crate is weighed at the gate and then',
  'checked against its papers before',
  'anyone may begin unloading it',
  'so that a short delivery is known while the',
  'driver still waits outside and',
  'can sign for what is missing',
];

describe('text', () => {
  it('reads justified columns in order and with no tabs, between a running head and the next title', () => {
    const column = (left: number) => LOOSE_LINES.flatMap((line, at) => justified(line, left, 100 + 12 * at));
    const { text, tables } = parseWords([
      { text: 'Yard', box: [50, 50, 70, 60] },
      { text: 'Rules', box: [440, 50, 465, 60] },
      ...column(50),
      ...column(265),
      { text: 'Returns', box: [50, 185, 85, 195] },
      { text: 'across', box: [50, 197, 465, 207] },
    ]);
    expect(text.split(/\n+/)).toEqual(['Yard\tRules', ...LOOSE_LINES, ...LOOSE_LINES, 'Returns', 'across']);
    expect(tables).toEqual([]);
  });

  it('takes the wide space after a sentence for a space, and the one after a label for a tab', () => {
    const { text } = parseTyped('The van left at noon.  It was back by six.\nDriver:  Jo');
    expect(text).toBe('The van left at noon. It was back by six.\nDriver:\tJo');
  });

  it('begins a paragraph at an indented line', () => {
    const { text } = parseTyped('It was shut.\n   The next day it was open\nagain, and stayed so all week.');
    expect(text).toBe('It was shut.\n\nThe next day it was open\nagain, and stayed so all week.');
  });

  it('keeps dots that lead to nothing', () => {
    expect(parseTyped('And so on....\nTotal....   5.00').text).toBe('And so on....\nTotal\t5.00');
  });

  it('keeps a raised digit with its word, and apart from its value', () => {
    const { text } = parseWords([
      { text: '(10', box: [50, 100, 65, 110] },
      { text: '3', box: [65, 98, 69, 105] },
      { text: ')', box: [69.5, 100, 72, 110] },
    ]);
    expect(text).toBe('(10³)');
  });

  it('reads columns of prose one after the other, under their title', async () => {
    const column = (name: string, x: number) =>
      Array.from({ length: 8 }, (_, at) => ({
        text: `${name} column line ${at} goes on like this`,
        x,
        y: 100 + at * 12,
      }));
    const [left, right] = [column('First', 50), column('Second', 300)];
    const title = { text: 'A title that runs across both of the columns', x: 100, y: 60, size: 18 };
    const { text, markdown, tables } = await parsePdf([...right, title, ...left]);
    expect(text.split(/\n+/)).toEqual([title, ...left, ...right].map((each) => each.text));
    expect([markdown.startsWith(`## ${title.text}`), tables]).toEqual([true, []]);
  });

  describe('in columns', () => {
    const column = (name: string, x: number, top: number, count = 6) =>
      Array.from({ length: count }, (_, at) => ({
        text: `${name} column line ${at} goes on like this`,
        x,
        y: top + at * 12,
      }));
    const CELLS = [
      ['Depot', 'Spring', 'Autumn', 'Change'],
      ['Leeds', '120', '135', '12.5%'],
      ['York', '90', '', 'n/a'],
      ['Hull', '40', '75', '87.5%'],
    ];
    const table = (lefts: number[]) =>
      CELLS.flatMap((row, at) =>
        row.flatMap((text, cell) => (text ? { text, x: lefts[cell] ?? 0, y: 190 + at * 16 } : [])),
      );
    const proseOf = (text: string) => text.split('\n').filter((line) => line.includes('column'));

    it.each([0, 6])('keeps a table across them whole, with %i lines under it', async (count) => {
      const above = [...column('First', 50, 100), ...column('Second', 300, 100)];
      const below = [...column('Third', 50, 270, count), ...column('Fourth', 300, 270, count)];
      const { text, tables } = await parsePdf([...above, ...table([50, 200, 330, 450]), ...below]);
      expect(proseOf(text)).toEqual([...above, ...below].map((each) => each.text));
      expect(tables.map(({ columns, rows }) => [columns, ...rows.map(Object.values)])).toEqual([CELLS]);
    });

    it('leaves a table in the column that it is in', async () => {
      const left = [...column('First', 50, 100), ...column('Second', 50, 270, 14)];
      const right = column('Third', 300, 100, 28);
      const { text, tables } = await parsePdf([...left, ...table([50, 100, 150, 200]), ...right]);
      expect(proseOf(text)).toEqual([...left, ...right].map((each) => each.text));
      expect(tables.map(({ columns }) => columns)).toEqual([CELLS[0]]);
    });
  });

  it('keeps a label with its value, and leaves out dot leaders and sideways text', async () => {
    const { text } = await parsePdf([
      { text: 'Total ..........', x: 50, y: 100 },
      { text: '5.00', x: 200, y: 100 },
      { text: 'Copy', x: 20, y: 110, angle: 90 },
    ]);
    expect(text).toBe('Total\t5.00');
  });

  it('does not turn into markup', () => {
    expect(parseContent(typed('# <b>[a](b)</b>')).markdown).toBe('\\# \\<b\\>\\[a\\](b)\\</b\\>');
  });
});

describe('tables', () => {
  it('name a column after the heading that spans it too', () => {
    const { tables } = parseTyped(`Depot        Spring             Autumn
          Units   Value     Units   Value
Leeds        12   12.00        14   14.00
York          3    3.00         5    5.00`);
    expect(tables.map(({ columns, rows }) => [columns, Object.values(rows[1] ?? {})])).toEqual([
      [
        ['Depot', 'Spring Units', 'Spring Value', 'Autumn Units', 'Autumn Value'],
        ['York', '3', '3.00', '5', '5.00'],
      ],
    ]);
  });

  it('part headings that are little more than a letter apart', async () => {
    const row = (y: number, ...cells: string[]) =>
      cells.map((text, at) => ({ text, x: [50, 200, 223][at] ?? 0, y }));
    const { tables } = await parsePdf([...row(100, 'Part', 'Qty', 'Cost'), ...row(115, 'Pump', '2', '9.00')]);
    expect(tables[0]?.rows).toEqual([{ Part: 'Pump', Qty: '2', Cost: '9.00' }]);
  });

  it('cut a date from the text one space after it, at the headings', async () => {
    const row = (y: number, date: string, text: string, amount: string) => [
      { text: date, x: 50, y },
      { text, x: 103, y },
      { text: amount, x: 300, y },
    ];
    const { tables } = await parsePdf([
      ...row(100, 'Date', 'Description', 'Amount'),
      ...row(115, '03/04/2023', 'Taxi to the fair', '18.00'),
      ...row(130, '04/04/2023', 'Lunch', '12.50'),
    ]);
    expect(tables[0]?.rows).toEqual([
      { Date: '03/04/2023', Description: 'Taxi to the fair', Amount: '18.00' },
      { Date: '04/04/2023', Description: 'Lunch', Amount: '12.50' },
    ]);
  });

  it('keep wrapped text with its row, and end before the totals', () => {
    const [table] = tablesOf(`Part            Count      Cost
Pump,
Iron,               2    100.00
Sealed
Shaft,
Steel,              1     30.00
Keyed
                Total    130.00`);
    expect(table?.rows.map((row) => row.Part)).toEqual(['Pump, Iron, Sealed', 'Shaft, Steel, Keyed']);
  });

  it.each([
    { told: 'weight', bold: true, wrap: 18 },
    { told: 'spacing', bold: false, wrap: 12 },
  ])('keep as rows the group headings that their $told tells from wrapped text', async ({ bold, wrap }) => {
    const row = (y: number, ...cells: string[]) => cells.map((text, at) => ({ text, x: 50 + 150 * at, y }));
    const { tables, markdown } = await parsePdf([
      ...row(100, 'Part', 'Count', 'Cost'),
      { text: 'Pumps', x: 50, y: 118, bold },
      ...row(136, 'Hand pump', '2', '9.00'),
      ...row(154, 'Foot pump', '1', '7.00'),
      { text: 'Shafts', x: 50, y: 172, bold },
      ...row(190, 'Long shaft,', '4', '3.00'),
      ...row(190 + wrap, 'keyed'),
      ...row(208 + wrap, 'Short shaft', '5', '2.00'),
    ]);
    const parts = ['Pumps', 'Hand pump', 'Foot pump', 'Shafts', 'Long shaft, keyed', 'Short shaft'];
    expect(tables[0]?.rows.map((each) => each.Part)).toEqual(parts);
    expect(markdown.match(/Pumps/g)).toHaveLength(1);
  });

  it('go on over a page break under the same headings', () => {
    const page = 'Part     Count     Cost\nPump         2     9.00\n';
    expect(tablesOf(`${page}<page>\n${page}`).map((table) => table.rows.length)).toEqual([2]);
  });

  it('end where another begins, and name repeated headings apart', () => {
    const tables = tablesOf(
      'Part     Cost     Cost\nPump     2.00     9.00\nCity     High     Low\nOslo       21       4',
    );
    expect(tables.map((table) => table.columns)).toEqual([
      ['Part', 'Cost', 'Cost 2'],
      ['City', 'High', 'Low'],
    ]);
  });

  it('are not made of addresses set side by side', () => {
    expect(
      tablesOf('1 Mill Road      9 High Street\nLeeds 10115      Bath 80331\nEngland          England'),
    ).toEqual([]);
  });

  it('come from a worksheet with its cells as they are', () => {
    const grid = { name: null, rows: [['Stock'], [], ['Part', 'Count'], ['Pump | big', 2]] };
    const { tables, markdown } = parseContent({
      type: 'csv',
      xml: null,
      pages: [{ number: 1, width: 0, height: 0, source: 'grid', words: [], grid }],
    });
    expect(tables).toEqual([{ columns: ['Part', 'Count'], rows: [{ Part: 'Pump | big', Count: 2 }] }]);
    expect(markdown).toBe('Stock\n\n| Part | Count |\n| --- | --- |\n| Pump \\| big | 2 |');
  });
});
