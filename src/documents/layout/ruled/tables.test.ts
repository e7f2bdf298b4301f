import { describe, expect, it } from 'vitest';
import { type LineSpec, makePdf, type PageSpec, pageOfCells } from '../../../../test/support/pdf.js';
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

function dotsOf([x0, y0, x1, y1]: LineSpec): LineSpec[] {
  const count = (x1 - x0 + y1 - y0) / 2;
  return Array.from({ length: count + 1 }, (_, at) => {
    const [x, y] = [x0 + ((x1 - x0) * at) / count, y0 + ((y1 - y0) * at) / count];
    return [x, y, x, y];
  });
}

/** The borders of the cells on both sides of a line. */
function bordersOf([x0, y0, x1, y1]: LineSpec): LineSpec[] {
  return [-2, 2].map((by) =>
    x0 === x1 ? [x0 + by, y0 + 2, x1 + by, y1 - 2] : [x0 + 2, y0 + by, x1 - 2, y1 + by],
  );
}

it.each<[string, PageSpec]>([
  ['stroked', {}],
  ['filled', { filledLines: true }],
  ['dotted', { filledLines: true, lines: DEPOTS.lines.flatMap(dotsOf) }],
  [
    'thick',
    { filledLines: true, lines: DEPOTS.lines.map(([x0, y0, x1, y1]) => [x0 - 2, y0 - 2, x1 + 1, y1 + 1]) },
  ],
  ['drawn round each cell', { lines: DEPOTS.lines.flatMap(bordersOf) }],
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

describe.each([
  ['with rules', (page: PageSpec) => page],
  ['without rules', (page: PageSpec) => ({ ...page, lines: [] })],
])('a table %s whose headings are not repeated', (_, styled) => {
  const rows = [
    ['Part', 'Count', 'Cost'],
    ['Pump', '2', '9.00'],
    ['Shaft', '1', '4.00'],
    ['Seal', '5', '0.50'],
  ];
  const first = styled(pageOfCells(rows.slice(0, 3), 1, 18));
  const second = styled(pageOfCells(rows.slice(3), 0, 18));

  it('goes on from the foot of a page', async () => {
    expect(await cellsOf({ ...first, height: 180 }, second)).toEqual([rows]);
  });

  it('has ended if there was room under it', async () => {
    expect(await cellsOf(first, second)).toEqual([rows.slice(0, 3)]);
  });

  it('does not take in a table with other headings', async () => {
    const other = [['Tool', 'Hours', 'Rate'], ...rows.slice(1)];
    const tables = await cellsOf({ ...first, height: 180 }, styled(pageOfCells(other, 1, 18)));
    expect(tables).toEqual([rows.slice(0, 3), other]);
  });
});

describe('a table with no upright rules', () => {
  const levelOnly = (rows: string[][]) => {
    const { texts, lines } = pageOfCells(rows, 1, 18);
    return { texts, lines: lines.filter(([, y0, , y1]) => y0 === y1) };
  };
  const rows = [
    ['Part', 'Count', 'Cost'],
    ['Pump', '2', '9.00'],
    ['Shaft', '1', '4.00'],
  ];

  it("keeps a group's title out of the row above it", async () => {
    const { tables, markdown } = await parsed(levelOnly(rows.toSpliced(2, 0, ['Spares', '', ''])));
    expect(tables[0]?.rows.map(Object.values)).toEqual(rows.slice(1));
    expect(markdown).toContain('Spares');
  });

  it('keeps the text under it out of its last row', async () => {
    const texts = [...levelOnly(rows).texts, { text: 'Thank you', x: 53, y: 171 }];
    expect(await cellsOf({ texts })).toEqual([rows]);
  });

  it('has a column for the names of its rows, though that has no heading', async () => {
    expect(await cellsOf(levelOnly(rows.with(0, ['', 'Count', 'Cost'])))).toEqual([
      rows.with(0, ['Column 1', 'Count', 'Cost']),
    ]);
  });
});

it('takes squared paper for no table', async () => {
  const rows = [
    ['Part', 'Count', 'Cost'],
    ['Sealed water pump', '200', '9.00'],
    ['Hollow drive shaft', '100', '4.00'],
  ];
  const lines = Array.from({ length: 30 }, (_, at): LineSpec[] => [
    [at * 12, 0, at * 12, 348],
    [0, at * 12, 348, at * 12],
  ]).flat();
  expect(await cellsOf({ ...pageOfCells(rows, 1, 24), lines })).toEqual([rows]);
});

it('reads no rules from a drawing', async () => {
  const hatching = Array.from({ length: 1100 }, (_, at): LineSpec => [0, 400 + at * 8, 50, 400 + at * 8]);
  const { pages } = await readPdf(await makePdf([{ ...DEPOTS, height: 10_000, lines: hatching }]));
  expect(pages[0]?.rules).toBeUndefined();
});

it.each([
  ['Net', '80.00', 'Gross', '96.00'],
  ['Signed:', 'Place:', 'Checked:', 'Day:'],
])('makes no table of a box of labels such as %s', async (...cells) => {
  expect(await cellsOf(pageOfCells([cells.slice(0, 2), cells.slice(2)]))).toEqual([]);
});

it('keeps the text of a box that is drawn inside a cell', async () => {
  const rows = [
    ['Part', 'State', 'Cost'],
    ['Pump', ' \nSent', '9.00'],
  ];
  const page = pageOfCells(rows);
  page.texts = page.texts.map((spec) => (spec.text === 'Sent' ? { ...spec, x: 155 } : spec));
  page.lines.push([150, 152, 190, 152], [150, 170, 190, 170], [150, 152, 150, 170], [190, 152, 190, 170]);
  expect(await cellsOf(page)).toEqual([[rows[0], ['Pump', 'Sent', '9.00']]]);
});

it('gives a cell that reaches from the headings into the rows its own text in each', async () => {
  const page = pageOfCells([
    ['Part', 'Count', 'Cost'],
    ['^', '2', '9.00'],
  ]);
  page.texts.push({ text: 'Pump', x: 53, y: 152 });
  expect((await parsed(page)).text).toBe('Part\tCount\tCost\nPump\t2\t9.00');
});

it('takes no text from above the headings into a table', async () => {
  const page = pageOfCells([
    ['Yard', 'Spares', '<'],
    ['^', 'Count', 'Cost'],
    ['Pump', '2', '9.00'],
  ]);
  page.texts.push({ text: 'Part', x: 53, y: 152 }, { text: 'Sheet 1/2', x: 250, y: 112 });
  const { text, tables } = await parsed(page);
  expect(tables[0]?.columns).toEqual(['Part', 'Count', 'Cost']);
  expect(text).toContain('Yard');
});
