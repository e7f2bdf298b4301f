import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';

const schema = (iban = {}) =>
  JSON.stringify({
    type: 'object',
    properties: { qty: { type: 'number' }, iban: { type: 'string', ...iban } },
  });

test('entries are written, read and deleted, and a refused write changes nothing', async () => {
  const sheaf = cli();
  await sheaf.run('store', 'create', 's', '--schema', schema());
  await sheaf.run('store', 'set', 's', 'k', '{"qty":1}');
  await sheaf.run('store', 'set', 's', 'k', '{"qty":2}', '--entry-id', 'A');
  await sheaf.run('store', 'set', 's', 'k', '{"qty":5}', '--mode', 'increment');
  const refused = await sheaf.run('store', 'set', 's', 'k', '{"qty":"many"}');
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('"qty"')]);
  const entries = (await sheaf.run('store', 'get', 's', 'k', '--json')).json();
  expect(entries).toMatchObject([
    { entryId: 'A', value: { qty: 7 } },
    { entryId: null, value: { qty: 1 } },
  ]);

  expect((await sheaf.run('store', 'delete', 's', 'k', '--entry-id', 'A', '--json')).json()).toEqual([
    { deleted: 1 },
  ]);
  expect((await sheaf.run('store', 'get', 's', 'k', '--entry-id', 'A')).code).toBe(1);
  expect(await sheaf.run('store', 'clear', 's')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--yes'),
  });
  expect((await sheaf.run('store', 'clear', 's', '--yes')).stdout).toBe('Deleted 1 entry.\n');
  await sheaf.run('store', 'drop', 's', '--yes');
  expect((await sheaf.run('store', 'show', 's')).stderr).toContain('Store not found');
});

test('a field that is made sensitive is masked, and is left in clear in no file', async () => {
  const sheaf = cli();
  await sheaf.run('store', 'create', 's', '--schema', schema(), '--max-age-days', '30');
  await sheaf.run('store', 'set', 's', 'k', '{"iban":"DE89370400440532013000"}');
  const updated = await sheaf.run('store', 'update', 's', '--schema', schema({ sensitive: true }), '--json');
  expect(updated.json()[0].retention).toEqual({ maxAgeDays: 30 });
  expect((await sheaf.run('store', 'show', 's')).stdout).toMatch(/k .* \*{8}/);
  const files = fs.readdirSync(sheaf.data).filter((name) => name.startsWith('sheaf.db'));
  expect(
    Buffer.concat(files.map((name) => fs.readFileSync(path.join(sheaf.data, name)))).includes('DE8937'),
  ).toBe(false);
});

test('a file goes in, out as a workbook, and into another store', async () => {
  const sheaf = cli();
  for (const name of ['a', 'b']) await sheaf.run('store', 'create', name, '--schema', schema());
  const file = sheaf.file('in.csv', 'Item;Qty\r\nA;1.234\r\n');
  const unsure = await sheaf.run('store', 'import', 'a', file, '--key-column', 'item');
  expect([unsure.code, unsure.stderr]).toEqual([1, expect.stringMatching(/Line 2, column "Qty".*--locale/)]);
  await sheaf.run('store', 'import', 'a', file, '--key-column', 'item', '--locale', 'de-DE');
  await sheaf.run('store', 'export', 'a', 'out.xlsx');
  expect((await sheaf.run('store', 'import', 'b', 'out.xlsx')).stdout).toBe('Imported 1 line into "b".\n');
  expect((await sheaf.run('store', 'export', 'b')).stdout).toMatch(
    /^key,entryId,writtenAt,qty,iban\r\nA,,\S+Z,1234,\r\n$/,
  );
});

test('tighter retention asks first, since it deletes entries', async () => {
  const sheaf = cli();
  await sheaf.run('store', 'create', 's', '--schema', '{"type": "object"}');
  await sheaf.run('store', 'import', 's', sheaf.file('two.csv', 'key,n\na,1\na,2\n'));
  const keep = (...args: string[]) =>
    sheaf.run('store', 'update', 's', '--json', '--max-entries-per-key', ...args);
  expect(await keep('1')).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect((await keep('2', '--yes')).json()).toMatchObject([{ entries: 2 }]);
  expect((await keep('3')).code).toBe(0);
});

test('an export is not written as CSV under the name of another format', async () => {
  const sheaf = cli();
  await sheaf.run('store', 'create', 's', '--schema', '{"type": "object"}');
  const refused = await sheaf.run('store', 'export', 's', 'out.xls');
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('.xlsx') });
});
