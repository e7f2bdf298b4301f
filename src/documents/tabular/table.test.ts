import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csvLine, readCsv, unescapeFormula } from './csv.js';
import { findTable } from './table.js';

const grid = (text: string) => readCsv(Buffer.from(text));

function table(text: string, columns?: string[]) {
  const found = findTable(grid(text), columns ? { columns } : {});
  return [found.columns, ...found.rows.map((row) => row.cells)];
}

const CLEAN = [
  ['sku', 'name', 'price'],
  ['00123', 'Bolt, zinc', '1,50'],
  ['B', '5" pipe', '2,25'],
];
const BODY = 'sku;name;price\n00123;Bolt, zinc;1,50\nB;5" pipe;2,25\n';

describe('a CSV file as people save it', () => {
  it.each(
    Object.entries({
      'semicolons and decimal commas': BODY,
      commas: 'sku,name,price\n00123,"Bolt, zinc","1,50"\nB,"5"" pipe","2,25"',
      'spaces after commas': 'sku, name, price\n00123, "Bolt, zinc", "1,50"\nB, 5" pipe, "2,25"',
      tabs: BODY.replaceAll(';', '\t'),
      bars: BODY.replaceAll(';', '|'),
      'a byte order mark and CRLF': `\ufeff${BODY.replaceAll('\n', '\r\n')}`,
      'CR alone': BODY.replaceAll('\n', '\r'),
      'mixed line ends': BODY.replace('\n', '\r\n'),
      'a sep line': `sep=;\n${BODY}`,
      'a title with commas': `Prices, March, all sites, net\n${BODY}`,
      'a padded title': `Prices;;\n;;\n${BODY}`,
      'notes above': `Prices\nSupplier:;Acme\nDate;2026-03-01\n${BODY}`,
      'a note and a gap above': `Supplier;Acme\n\n${BODY}`,
      'blank rows': `\n${BODY.replaceAll('\n', '\n;;\n\n')}`,
      'blank edge columns': BODY.replace(/^.+$/gm, ';$&;;'),
    }),
  )('reads like a clean one with %s', (_, text) => {
    expect(table(text)).toEqual(CLEAN);
    expect(table(text, ['SKU', 'Price'])).toEqual(CLEAN);
  });

  it('keeps empty cells between tabs', () => {
    expect(grid('a\tb\tc\n\t\t3\n"1"\t\t').rows.slice(1)).toEqual([
      ['', '', '3'],
      ['1', '', ''],
    ]);
  });

  it('does not cut one column of amounts at its decimal commas', () => {
    expect(table('price\n1,50\n2,25')).toEqual([['price'], ['1,50'], ['2,25']]);
  });

  it('finds the heading of one column under a title', () => {
    expect(table('Open orders\n\nkey\nA\nB', ['key'])).toEqual([['key'], ['A'], ['B']]);
  });

  it('keeps the header when the rows under it are all text, or mostly empty', () => {
    expect(table('a,b\n\nx,y\nz,w')[0]).toEqual(['a', 'b']);
    expect(table('Title\na,b,c,d\nx,,,\ny,z,,')[0]).toEqual(['a', 'b', 'c', 'd']);
  });

  it('numbers rows as a spreadsheet shows them, and gives the title', () => {
    const found = findTable(grid('Prices\n\na,b\n1,"x\ny"\n\n2,z'));
    expect([found.title, found.rows.map((row) => row.line)]).toEqual([['Prices'], [4, 6]]);
  });

  it('names blank and repeated headings', () => {
    expect(table('a,,a,a 2\n1,2,3,4')[0]).toEqual(['a', 'Column 2', 'a 3', 'a 2']);
  });

  it('never cuts a row that is longer than the header', () => {
    const text = 'sku,price\nA,1\nB,2,50\nC,3';
    expect(table(text)[2]).toEqual(['B', '2', '50']);
    expect(() => table(text, ['sku', 'price'])).toThrow('Row 3 has 3 cells, but the header in row 1 has 2');
  });

  it('names the row where a quotation mark is left open', () => {
    expect(() => grid('a,b\n1,2\n3,"cut\n4,5')).toThrow('Row 3 of the CSV file');
  });

  it('reads UTF-16 by its mark, and says how to save a file in another encoding', () => {
    expect(readCsv(Buffer.from('\ufeffa\tü', 'utf16le')).rows).toEqual([['a', 'ü']]);
    expect(() => readCsv(Buffer.from('a;Müller', 'latin1'))).toThrow('Save it as UTF-8');
  });
});

describe('writing CSV', () => {
  it('keeps formulas as text, and negative numbers as numbers', () => {
    expect(csvLine(['=1+1', '@a', '-2+3', -5, '-5.20', null, true])).toBe(
      "'=1+1,'@a,'-2+3,-5,-5.20,,true\r\n",
    );
  });

  it('gives back any text exactly', () => {
    const text = fc.string({ unit: fc.constantFrom(...'\'"=+-@,;|\t\r\n 1aü') });
    fc.assert(
      fc.property(fc.array(fc.tuple(text, text), { maxLength: 5 }), (body) => {
        const rows = [['a', 'b'], ...body];
        const read = grid(rows.map((row) => csvLine(row)).join('')).rows;
        expect(read.map((row) => row.map((cell) => unescapeFormula(String(cell))))).toEqual(rows);
      }),
      { numRuns: 500 },
    );
  });
});

it('keeps the first row of a sheet that has only amounts and dates', () => {
  const rows = [
    ['2026-01-01', 15],
    ['2026-01-02', 16],
  ];
  const table = findTable({ name: null, rows });
  expect([table.columns, table.rows.map(({ cells }) => cells)]).toEqual([['Column 1', 'Column 2'], rows]);
  expect(
    findTable({
      name: null,
      rows: [
        [2025, 2026],
        [1, 2],
      ],
    }).columns,
  ).toEqual(['2025', '2026']);
});
