import { expect, it } from 'vitest';
import { makePdf, type PageSpec, pageOfCells } from '../../../../test/support/pdf.js';
import { parseContent } from '../../parse.js';
import { readPdf } from '../../pdf/read.js';

const parsed = async (...pages: PageSpec[]) => parseContent(await readPdf(await makePdf(pages)));
const cellsOf = async (...pages: PageSpec[]) =>
  (await parsed(...pages)).tables.map(({ columns, rows }) => [columns, ...rows.map(Object.values)]);

const DEPOTS = pageOfCells(
  [
    ['Sales\nregion', 'Depot', 'Spring', '<'],
    ['^', '^', 'Units', 'Value'],
    ['North', 'Leeds', '12', '120.00'],
    ['^', 'York and\nthe moors', '', '30.00'],
    ['West', 'Closed', '<', '0.00'],
  ],
  2,
);

it.each<[string, PageSpec]>([
  ['stroked', {}],
  ['filled', { filledLines: true }],
  ['on a turned page', { rotate: 90 }],
])('reads spanning headings, and merged and wrapped cells, by rules that are %s', async (_, spec) => {
  expect(await cellsOf({ ...DEPOTS, ...spec })).toEqual([
    [
      ['Sales region', 'Depot', 'Spring Units', 'Spring Value'],
      ['North', 'Leeds', '12', '120.00'],
      ['North', 'York and the moors', '', '30.00'],
      ['West', 'Closed', '', '0.00'],
    ],
  ]);
});

it('gives each cell once in the text, with what is printed beside the table after it', async () => {
  const around = [
    { text: 'Before', x: 50, y: 80 },
    { text: 'Beside', x: 450, y: 192 },
  ];
  const { text } = await parsed({ ...DEPOTS, texts: [...around, ...DEPOTS.texts] });
  expect(text.split('\n\n')).toEqual([
    'Before',
    'Sales region\tDepot\tSpring\n\t\tUnits\tValue\nNorth\tLeeds\t12\t120.00\n\tYork and the moors\t\t30.00\nWest\tClosed\t\t0.00',
    'Beside',
  ]);
});

it('leaves a title and a total in the frame out of the rows, and in the text', async () => {
  const rows = [
    ['Spares', '<', '<'],
    ['Part', 'Count', 'Cost'],
    ['Pump', '2', '9.00'],
    ['Total', '<', '9.00'],
  ];
  const { text, tables } = await parsed(pageOfCells(rows, 2));
  expect(tables.map((table) => table.rows)).toEqual([[{ Part: 'Pump', Count: '2', Cost: '9.00' }]]);
  expect(text).toBe('Spares\n\nPart\tCount\tCost\nPump\t2\t9.00\n\nTotal\t9.00');
});

it('has no rows where only a note is under the headings', async () => {
  const heading = ['Part', 'Count', 'Cost'];
  expect(await cellsOf(pageOfCells([heading, ['None yet', '<', '<']]))).toEqual([[heading]]);
});

it('parts rows that have no rule between them, and takes no total from an open column', async () => {
  const page = pageOfCells([
    ['Part', 'Count', 'Cost'],
    ['Pump,\nsealed\nShaft', '2\n \n1', '9.00\n \n4.00'],
    ['Total', '<', '^'],
  ]);
  page.texts.push({ text: '13.00', x: 233, y: 192 });
  expect(await cellsOf(page)).toEqual([
    [
      ['Part', 'Count', 'Cost'],
      ['Pump, sealed', '2', '9.00'],
      ['Shaft', '1', '4.00'],
    ],
  ]);
});

it('goes by the gaps where the rules do not part every column', async () => {
  const rows = [
    ['Part', 'Count', 'Cost'],
    ['Pump', '2', '9.00'],
    ['Shaft', '1', '4.00'],
  ];
  const { texts, lines } = pageOfCells(rows, 1, 18);
  const page = { texts, lines: lines.filter(([x0, , x1]) => x0 !== 230 || x1 !== 230) };
  expect(await cellsOf(page)).toEqual([rows]);
});

it('goes on over a page break under the same headings', async () => {
  expect((await parsed(DEPOTS, DEPOTS)).tables.map(({ rows }) => rows.length)).toEqual([6]);
});

it.each([
  ['Net', '80.00', 'Gross', '96.00'],
  ['Signed:', 'Place:', 'Checked:', 'Day:'],
])('makes no table of a box of labels such as %s', async (...cells) => {
  expect(await cellsOf(pageOfCells([cells.slice(0, 2), cells.slice(2)]))).toEqual([]);
});
