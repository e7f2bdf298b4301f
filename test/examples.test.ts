import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT } from './support/cli.js';

const example = (name: string) => path.join(ROOT, 'examples', name);

test('price-watch reports the prices that moved, and a second process sees their history', async () => {
  const sheaf = cli();
  const run = await sheaf.run('run', example('price-watch.yaml'), example('documents/invoices'), '--json');
  expect(run.code).toBe(0);
  expect(run.json().map(({ output }) => output.prices)).toEqual([3, 2, 2, 2, 3]);
  expect(run.json().flatMap(({ output }) => output.changes)).toEqual([
    { item: 'Bicycle shipping carton', was: 8.4, now: 7.98, percent: -5, since: 'KP-88213' },
    { item: 'Copy paper A4, box of 5 reams', was: 21.5, now: 23.65, percent: 10, since: 'AOS-20655' },
    { item: 'Toner cartridge, black', was: 68, now: 74.5, percent: 9.6, since: 'AOS-20417' },
  ]);

  await sheaf.run(
    'run',
    example('price-watch.yaml'),
    example('documents/invoices/2026-03-09-alderbrook.pdf'),
  );
  const history = await sheaf.run('store', 'get', 'prices', 'alderbrookofficesupplyltd/papa480', '--json');
  expect(history.json().map(({ value }) => value.unitPrice)).toEqual([23.65, 21.5, 21.5]);
});

test('price-watch copes with lines that lack a sku, a price or a vendor', async () => {
  const sheaf = cli();
  const lines = [
    { sku: null, description: 'Freight', unitPrice: 12 },
    { sku: 'A', description: 'No price', unitPrice: null },
    { sku: null, description: null, unitPrice: 5 },
    { sku: 'B', description: 'x'.repeat(900), unitPrice: 250, priceBaseQuantity: 100 },
  ];
  const watched = async (vendorName: string | null) => {
    const mock = JSON.stringify({ payload: { vendorName, lines } });
    const source = fs.readFileSync(example('price-watch.yaml'), 'utf8');
    const flow = sheaf.file('flow.yaml', source.replace('type: extract', `type: extract\n    mock: ${mock}`));
    const run = await sheaf.run('run', flow, sheaf.file('any.txt', 'text'), '--mocks', '--json');
    expect(run.code).toBe(0);
    return run.json()[0].output.prices;
  };
  expect([await watched(null), await watched('Acme')]).toEqual([0, 2]);
  const stored = (await sheaf.run('store', 'get', 'prices', '--rows', '--json')).json();
  expect(stored.map(({ key, value }) => [key, value.unitPrice])).toEqual([
    ['acme/b', 2.5],
    ['acme/freight', 12],
  ]);
});

test('packing-slips counts a resent slip once, and only an invoice that agrees closes the order', async () => {
  const sheaf = cli();
  const [flow, folder] = [example('packing-slips.yaml'), example('documents/deliveries')];
  const early = ['1-slip-5501.pdf', '4-invoice.pdf'].map((name) => path.join(folder, name));
  const outputs = (await sheaf.run('run', flow, ...early, folder, '--json'))
    .json()
    .map(({ output }) => output);
  expect(outputs[1]).toEqual({ order: 'PO-7731', slips: 1, delivered: 600, billed: 1150, closed: false });
  expect(outputs.at(-1)).toEqual({ order: 'PO-7731', slips: 2, delivered: 1150, billed: 1150, closed: true });
  expect((await sheaf.run('store', 'show', 'packing-slips', '--json')).json()[0].entries).toBe(0);
});

test('work-queue gives every imported bill its due date in one run', async () => {
  const sheaf = cli();
  await sheaf.run('apply', example('work-queue.yaml'));
  await sheaf.run(
    'store',
    'import',
    'bills',
    example('documents/bills.csv'),
    '--key-column',
    'bill',
    '--mode',
    'merge',
  );
  expect((await sheaf.run('run', example('work-queue.yaml'), '--json')).json()[0].output).toEqual({
    batches: 3,
  });
  const rows = (await sheaf.run('store', 'get', 'bills', '--rows', '--json')).json();
  expect(rows.map(({ value }) => value.dueDate.slice(5))).toEqual([
    '02-11',
    '02-03',
    '03-02',
    '03-11',
    '03-03',
    '05-01',
    '04-08',
  ]);
});
