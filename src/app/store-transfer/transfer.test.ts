import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tempFile } from '../../../test/support/files.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { writeXlsx } from '../../documents/tabular/workbook.js';
import { checkedValue } from '../../stores/checks.js';
import { setEntry } from '../../stores/writes.js';
import { exportEntries } from './export.js';
import { importEntries } from './import.js';

const PROPERTIES = {
  unitPrice: { type: 'number' },
  qty: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
  note: { type: 'string' },
  due: { type: 'string', format: 'date' },
  paid: { type: 'boolean' },
  tags: { type: 'array' },
  state: { enum: ['open', 'closed'] },
};

async function open(dialect = 'sqlite', schema = {}, retention = {}) {
  const box = await sandbox(dialect);
  const definition = { name: 's', schema: { type: 'object', properties: PROPERTIES, ...schema }, retention };
  const store = await box.app.db.transaction((tx) => box.app.stores.create(tx, box.workspaceId, definition));
  return {
    box,
    store,
    load: (content, options = {}) => importEntries(box.app, store, { path: tempFile(content) }, options),
    async dump(options) {
      const chunks = [];
      for await (const chunk of exportEntries(box.app, store, options)) chunks.push(chunk);
      return Buffer.concat(chunks);
    },
  };
}

describe('import', () => {
  const expected = [
    { unitPrice: 1234.5, qty: 1000, note: '007', due: '2026-04-03', paid: true, tags: ['a'], state: 'open' },
    { unitPrice: -2, due: '2026-04-25', paid: false },
  ];

  test.each([
    [
      'a clean file',
      'key,unitPrice,qty,note,due,paid,tags,state\nA,1234.5,1000,007,2026-04-03,true,"[""a""]",open\nB,-2,,,2026-04-25,false,,\n',
    ],
    [
      'a German spreadsheet',
      '\ufeffPreise 2026;;\r\n\r\nKEY;Unit price;Qty;Note;Due;Paid;Tags;State\r\nA;1.234,50 €;1.000;007;03/04/2026;JA;"[""a""]";Open\r\n;;;\r\nB;(2,00);;;25/04/2026;nein;;\r\n',
    ],
    [
      'JSON Lines',
      `${JSON.stringify({ key: 'A', ...expected[0] })}\r\n\r\n${JSON.stringify({ key: 'B', value: expected[1] })}`,
    ],
  ])('%s gives the typed values', async (_, content) => {
    const { box, load } = await open();
    expect(await load(content)).toEqual({ imported: 2, skipped: 0 });
    expect(await box.values()).toEqual(expected);
  });

  test('what is ambiguous is asked about once a column, and a locale settles it', async () => {
    const { box, load } = await open();
    const file = 'key;unitPrice;due\nA;1.234;03/04/2026\nB;2.345;05/06/2026\n';
    await expect(load(file)).rejects.toMatchObject({
      faults: [
        { line: 2, column: 'unitPrice', message: expect.stringMatching(/1.234 or 1234.*--locale/) },
        { line: 2, column: 'due' },
      ],
    });
    await load(file, { locale: 'en-US' });
    expect((await box.values())[0]).toEqual({ unitPrice: 1.234, due: '2026-03-04' });
  });

  test.each([
    ['sku,qty\nA,1', /no column "key".*--key-column/],
    ['key,qty,QTY\nA,1,2', /both stand for "qty"/],
    ['key,note,note\nA,1,2', /no heading, or the same one/],
    ['key,qty,notes\nA,1,x', /no field for the column "notes". Did you mean "note"/],
    ['key,qty\nA,1,5', /Row 2 has 3 cells/],
    ['key,writtenAt\nA,2999-01-01', /in the future/],
    ['{"key":"A"}\n{"key":', /Line 2: It is not valid JSON/],
    ['key,qty\nA,1\nB,2\nTotal,3', /Line 4: "Total" is the sum/],
    ['', /empty/],
  ])('%j is refused with its cause', async (content, cause) => {
    const { load } = await open('sqlite', { additionalProperties: false });
    await expect(load(content)).rejects.toThrow(cause);
  });

  test('a heading that may be a slip is refused, and any other undeclared one is taken', async () => {
    const plain = await open();
    await expect(plain.load('key,Unit prise\nA,1')).rejects.toThrow('Did you mean "unitPrice"?');
    expect(await plain.load('key,remark\nA,x')).toMatchObject({ imported: 1 });

    const { load } = await open('sqlite', { properties: { iban: { type: 'string', sensitive: true } } });
    await expect(load('key,Bank account\nA,DE77')).rejects.toThrow('no field for the column "Bank account"');
    await expect(load('{"key":"A","IBAN":"DE77"}')).rejects.toThrow('no field for the property "IBAN"');
    expect(await load('key,IBAN,remark\nA,DE77,x')).toMatchObject({ imported: 1 });
  });

  test('a workbook with several tables needs a sheet, and one with notes beside its table does not', async () => {
    const { box, load } = await open();
    const sheet = (name, key) => ({
      name,
      rows: [
        ['key', 'note'],
        [key, 12],
      ],
    });
    const two = await writeXlsx([sheet('North', 'n'), sheet('South', 1001)]);
    await expect(load(two)).rejects.toThrow(/"North", "South".*--sheet/);
    await load(two, { sheet: 'south' });
    await load(await writeXlsx([{ name: 'About', rows: [['Our prices']] }, sheet('Data', 'd')]));
    expect(await box.entries()).toMatchObject([{ key: '1001', value: { note: '12' } }, { key: 'd' }]);
  });

  test('lines past retention are counted as skipped', async () => {
    const { load } = await open('sqlite', {}, { maxAgeDays: 30 });
    expect(await load('key,writtenAt\nA,2001-01-01\nB,')).toEqual({ imported: 1, skipped: 1 });
  });
});

describe.each(DIALECTS)('on %s', (dialect) => {
  test('several faults are told together, and neither they nor a dry run leave anything', async () => {
    const { box, load } = await open(dialect, { required: ['qty'] });
    await expect(load('key,qty,paid\nA,1,yes\n\nB,lots,maybe\nC,,no\n,4,no\n')).rejects.toMatchObject({
      faults: [
        { line: 4, column: 'qty' },
        { line: 4, column: 'paid' },
        { line: 5, message: expect.stringContaining('"qty"') },
        { line: 6, column: 'key' },
      ],
    });
    expect(await load('key,qty\nA,1\nA,2', { mode: 'insert', dryRun: true })).toEqual({
      imported: 1,
      skipped: 1,
    });
    expect(await box.entries()).toEqual([]);
  });

  test('merge keeps the fields that it is not given, and replace does not', async () => {
    const { box, load } = await open(dialect);
    await load('key,qty,note\nA,1,a\nB,2,b');
    await load('key,qty,note\nA,10,', { mode: 'merge' });
    await load('key,qty,note\nB,20,', { mode: 'replace' });
    expect(await box.values()).toEqual([{ qty: 10, note: 'a' }, { qty: 20 }]);
  });

  test('an export longer than a page has every entry once, and can be narrowed', async () => {
    const { load, dump } = await open(dialect);
    await load(`key,qty\n${Array.from({ length: 700 }, (_, at) => `k${at % 300},${at}`).join('\n')}`);
    const quantities = async (options) =>
      String(await dump({ format: 'jsonl', ...options }))
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).value.qty);
    expect(await quantities({})).toEqual(Array.from({ length: 700 }, (_, at) => at));
    expect(await quantities({ rows: true })).toHaveLength(300);
    expect(await quantities({ key: 'k7' })).toEqual([7, 307, 607]);
  });
});

describe.each(['csv', 'xlsx', 'jsonl'])('an export as %s', (format) => {
  test('masks sensitive fields, and the mask is refused on the way back', async () => {
    const { load, dump } = await open('sqlite', { properties: { pay: { type: 'number', sensitive: true } } });
    await load('key,pay\nA,5000');
    await expect(load(await dump({ format }))).rejects.toThrow(/"pay" is the mask/);
  });

  const tricky = [
    '=1+1',
    "'=1",
    '-5',
    '@a',
    '',
    ' ',
    ' a ',
    'a\r\nb',
    '1.234',
    '007',
    'null',
    'a;b',
    '"',
    '_x0041_',
    '\u0001',
  ];
  const text = fc.oneof(fc.constantFrom(...tricky), fc.string({ unit: 'binary', maxLength: 5 }));
  const number = fc.oneof(
    fc.constantFrom(1.234, -12.345, 0.1 + 0.2, 1e-7),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
  );
  const fields = {
    unitPrice: fc.option(number),
    note: fc.option(text),
    paid: fc.boolean(),
    tags: fc.array(text, { maxLength: 2 }),
  };
  const undeclared = fc.dictionary(
    fc.constantFrom('extra', 'Unit Price', 'writtenAt', '$exact', 'KEY', ' x', '=y', '__proto__'),
    fc.oneof(text, number),
    { maxKeys: 2 },
  );
  const entry = fc.record({
    key: fc.constantFrom('a', '=b', ' c ', '00123', '1.234', 'é,"', "'-d", 'key'),
    entryId: fc.constantFrom(null, null, '1', '+2'),
    value: fc
      .tuple(fc.record(fields, { requiredKeys: [] }), undeclared)
      .map(([a, b]) => JSON.parse(JSON.stringify({ ...a, ...b }))),
    writtenAt: fc.integer({ min: 1_000_000_000_000, max: 1_000_000_000_003 }),
  });

  test('imports to the same entries', async () => {
    const { box, store, load, dump } = await open();
    const clear = () => box.app.db.transaction((tx) => box.app.stores.clear(tx, store));
    const property = fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 8 }), async (entries) => {
      await clear();
      await box.app.stores.write(store, async (writer) => {
        for (const given of entries)
          await setEntry(writer, { ...given, value: checkedValue(given.value, store), runId: null });
      });
      const [before, file] = [await box.entries(), await dump({ format })];
      await clear();
      await load(file);
      expect(await box.entries()).toEqual(before);
    });
    await fc.assert(property, { numRuns: 60 });
  });
});

test('a cell that was edited after the export wins over the exact column', async () => {
  const { box, load, dump } = await open();
  await load('{"key":"A","note":null,"qty":null}');
  await load(String(await dump({ format: 'csv' })).replace(/Z,,,/, 'Z,,7,'), { mode: 'replace' });
  expect(await box.values()).toEqual([{ qty: 7, note: null }]);
});
