import { strFromU8, unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { formatData } from './format.js';
import { readXlsx } from './xlsx.js';

const DATA = [
  { sku: '00123', vendor: { name: '=SUM(A1)' }, price: -1.5 },
  { sku: ' B ', tags: ['x'], paid: true },
];

async function text(...args: Parameters<typeof formatData>): Promise<string> {
  return Buffer.from(await formatData(...args)).toString();
}

it('writes a column for every field, nested ones too', async () => {
  expect((await text(DATA, 'csv')).split('\r\n')).toEqual([
    'sku,vendor.name,price,tags,paid',
    "00123,'=SUM(A1),-1.5,,",
    '" B ",,,"[""x""]",true',
    '',
  ]);
});

it('writes the chosen columns under their titles, also for no rows', async () => {
  const columns = ['Art. no.', { path: 'lines[0].n', title: 'Stück' }];
  const data = { 'Art. no.': 'A', lines: [{ n: 2 }] };
  expect(await text(data, 'csv', { columns, delimiter: ';' })).toBe('\ufeffArt. no.;Stück\r\nA;2\r\n');
  expect(await text([], 'csv', { columns: ['a'] })).toBe('a\r\n');
  expect(JSON.parse(await text(data, 'json', { columns }))).toEqual({ 'Art. no.': 'A', Stück: 2 });
});

it('writes a workbook that reads back with its types, and holds no formula', async () => {
  const bytes = await formatData(DATA, 'xlsx', { sheet: 'Q1/Q2' });
  const rows = [
    ['sku', 'vendor.name', 'price', 'tags', 'paid'],
    ['00123', '=SUM(A1)', -1.5, null, null],
    [' B ', null, null, '["x"]', true],
  ];
  expect(await readXlsx(bytes)).toEqual([{ name: 'Q1 Q2', rows }]);
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'] as Uint8Array)).not.toContain('<f>');
});

it('keeps text that names a property, or is markup, as it is', async () => {
  const row = ['constructor', '__proto__', '<a b="c">&amp;', 'two\nlines'];
  const bytes = await formatData([row, ['_x0041_', 'a\0b']], 'xlsx', { sheet: 'R&D "new"' });
  const [grid] = await readXlsx(bytes);
  expect([grid?.name, grid?.rows[0], grid?.rows[1][1]]).toEqual(['R&D "new"', row, 'a b']);
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml'] as Uint8Array)).toContain('>_x005F_x0041_<');
});

it('refuses a cell that Excel would cut short', async () => {
  await expect(formatData(['x'.repeat(40_000)], 'xlsx')).rejects.toThrow('32,767 characters');
});

it('reads dates as ISO text, numbers as Excel shows them, and rows at their own numbers', async () => {
  const date = (iso: string) => ({ value: new Date(iso), format: 'dd/mm/yyyy hh:mm' });
  const row = [null, date('2026-03-04'), date('2026-03-04T09:30:00Z'), 0.1 + 0.2];
  const [grid] = await readXlsx(await writeWorkbook([[], [], row]).toBuffer());
  expect(grid?.rows[2]).toEqual([null, '2026-03-04', '2026-03-04T09:30:00', 0.3]);
});

it('lets no key or value become XML markup', async () => {
  const xml = await text({ '1 a="b"><x': '</a>&\0', line: [1, null] }, 'xml', { root: 'bill' });
  expect(xml.split('\n').slice(1, -1)).toEqual([
    '<bill>',
    '  <_1_a__b___x>&lt;/a&gt;&amp;\ufffd</_1_a__b___x>',
    '  <line>1</line>',
    '  <line/>',
    '</bill>',
  ]);
});
