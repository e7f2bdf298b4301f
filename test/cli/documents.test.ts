import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT } from '../support/cli.js';
import { MODEL_KEY, modelFake, refuses, says } from '../support/models.js';
import { makePdf, pageOfLines } from '../support/pdf.js';
import { temporaryFolder } from '../support/sandbox.js';

const INVOICE = path.join(ROOT, 'examples/documents/deliveries/4-invoice.pdf');

test('extract reads each file, goes on past a bad one, and leaves nothing behind', async () => {
  const scratch = temporaryFolder();
  const sheaf = cli({ TMPDIR: scratch });
  const result = await sheaf.run('extract', sheaf.file('empty.pdf', ''), INVOICE, '--json');
  expect(result.code).toBe(1);
  expect(result.json()).toMatchObject([
    { file: 'empty.pdf', error: { code: 'document_empty' } },
    { data: { invoiceNumber: 'TF-30984', total: 421.2 }, fields: { total: { page: 1 } }, error: null },
  ]);
  expect([fs.existsSync(sheaf.data), fs.readdirSync(scratch)]).toEqual([false, []]);
});

test('extract takes a schema from a file, and names the presets after a wrong name', async () => {
  const sheaf = cli();
  const schema = sheaf.file('s.json', { type: 'object', properties: { purchaseOrder: { type: 'string' } } });
  expect((await sheaf.run('extract', INVOICE, '--schema', `@${schema}`)).stdout).toMatch(
    /purchaseOrder +PO-7731/,
  );
  const wrong = await sheaf.run('extract', INVOICE, '--schema', 'bill');
  expect([wrong.code, wrong.stderr]).toEqual([2, expect.stringMatching(/^--schema.*packingSlip/)]);
});

test('parse opens a protected PDF with a password that looks like a template, and prints tables as Markdown', async () => {
  const sheaf = cli();
  const locked = sheaf.file(
    'a.pdf',
    await makePdf([pageOfLines(['For your eyes only'])], { password: '{{x}}' }),
  );
  expect((await sheaf.run('parse', locked, '--password', '{{x}}')).stdout).toBe('For your eyes only\n');
  expect((await sheaf.run('parse', INVOICE, '--format', 'markdown')).stdout).toContain(
    '| NUT-M6-NY | Lock nut M6 | 550 |',
  );
});

test('extract consults the model that it is given, and says when it did without', async () => {
  const fake = await modelFake(
    (_, count) => (count === 1 ? says({ vessel: 'Marigold' }) : refuses('No.')),
    'anthropic',
  );
  const sheaf = cli({ SHEAF_MODEL_API_KEY: MODEL_KEY });
  const note = sheaf.file('note.txt', 'Our people worked aboard the Marigold.');
  const reading = ['extract', note, '--json', '--schema', '{"properties": {"vessel": {"type": "string"}}}'];
  const model = ['--provider', 'anthropic', '--model', fake.settings.model, '--base-url', fake.url];
  expect((await sheaf.run(...reading, ...model)).json()).toMatchObject([
    { data: { vessel: 'Marigold' }, source: 'model' },
  ]);

  const refused = await sheaf.run(...reading, ...model);
  expect(refused.json()).toMatchObject([{ source: 'builtin', modelError: { code: 'model_refused' } }]);
  expect(refused.stderr).toContain('read without the model');
  expect(await sheaf.run(...reading, '--engine', 'model')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--model'),
  });
});
