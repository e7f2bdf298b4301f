import { describe, expect, it } from 'vitest';
import { typed } from '../../test/support/invoices/typed.js';
import { makePdf, type TextSpec } from '../../test/support/pdf.js';
import { parseContent } from './parse.js';
import { readPdf } from './pdf/read.js';

const parsePdf = async (texts: TextSpec[]) => parseContent(await readPdf(await makePdf([{ texts }])));
const tablesOf = (text: string) => parseContent(typed(text)).tables;

describe('text', () => {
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
