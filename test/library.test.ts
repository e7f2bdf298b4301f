import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openSheaf, SheafError } from '../src/index.js';
import { cli } from './support/cli.js';
import { chain, get, node } from './support/flows.js';
import { temporaryFolder } from './support/sandbox.js';

const INVOICE = 'examples/documents/invoices/2026-01-12-alderbrook.pdf';

async function open() {
  const sheaf = await openSheaf({ data: temporaryFolder(), env: {} });
  onTestFinished(() => sheaf.close());
  return sheaf;
}

test('a program and a workflow share a store', async () => {
  const sheaf = await open();
  const store = await sheaf.store('s', { schema: { type: 'object', properties: { n: { type: 'number' } } } });
  await store.set('k', { n: '1', on: new Date(0) }, { entryId: 'a' });
  expect(await store.save('k', { n: 2 }, { mode: 'increment' })).toEqual({
    data: { n: 3, on: '1970-01-01T00:00:00.000Z' },
    created: false,
  });
  expect((await sheaf.run(chain({ read: get() }))).output).toMatchObject({ n: 3, entryId: 'a' });
  await expect(store.set('k', { n: 'x' })).rejects.toBeInstanceOf(SheafError);
  expect([(await store.last('k', 5)).length, await store.delete('k'), await store.get('k')]).toEqual([
    1,
    1,
    null,
  ]);
});

test('it runs a file on a document, and extracts one with no workflow', async () => {
  const sheaf = await open();
  expect((await sheaf.run('examples/price-watch.yaml', { file: INVOICE })).status).toBe('completed');
  const { data, fields } = await sheaf.extract({ name: 'a.pdf', bytes: fs.readFileSync(INVOICE) });
  expect([data.invoiceDate, fields.total.verified]).toEqual(['2026-01-12', true]);
  await expect(sheaf.extract({ name: 'a.pdf', bytes: Buffer.from('%PDF-1.7 cut') })).rejects.toMatchObject({
    code: 'document_damaged',
  });
});

test('an invalid workflow is refused with its problems, and a waiting run is given as it stands', async () => {
  const sheaf = await open();
  await expect(sheaf.run(chain({ read: get() }))).rejects.toMatchObject({
    code: 'invalid_workflow',
    problems: [{ node: 'read' }],
  });
  expect((await sheaf.run(chain({ look: node('review') }), { waitSeconds: 0 })).status).toBe('waiting');
});

test('sheaf init makes a project that runs, and never overwrites', async () => {
  const sheaf = cli();
  expect((await sheaf.run('init')).code).toBe(0);
  expect((await sheaf.run('run', 'workflows/price-watch.yaml', 'documents', '--json')).json()).toHaveLength(
    5,
  );
  expect(sheaf.read('.gitignore')).toContain('.sheaf/');
  expect(await sheaf.run('init')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Nothing was written'),
  });
});
