import path from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT } from './support/cli.js';

const example = (name: string) => path.join(ROOT, 'examples', name);

test('mixed-scan forwards each document of a scanned stack, and reads each page once', async () => {
  const sheaf = cli();
  await sheaf.run('apply', example('scanned-invoice.yaml'), example('scanned-slip.yaml'));
  const run = await sheaf.run('run', example('mixed-scan.yaml'), example('documents/scans'), '--json');
  expect(run.code).toBe(0);
  const [stack] = run.json();
  expect(stack.output.groups.map(({ pages }) => pages)).toEqual([[1], [2], [4], [5]]);
  expect(stack.credits).toBeGreaterThan(0);

  const outputs = [];
  for (const group of stack.output.groups) {
    const [forwarded] = (await sheaf.run('runs', 'show', group.output.runId, '--json')).json();
    expect(forwarded).toMatchObject({ credits: 0, document: { id: group.documentId, pages: 1 } });
    outputs.push([forwarded.workflow, forwarded.output]);
  }
  const vendor = 'Alderbrook Office Supply Ltd';
  expect(outputs).toEqual([
    ['scanned-invoice', { vendor, invoice: 'AOS-21502', total: 206.4 }],
    ['scanned-invoice', { vendor, invoice: 'AOS-21517', total: 163.2 }],
    ['scanned-slip', { order: 'PO-7731', slip: 'PS-5611', quantity: 400 }],
    ['scanned-slip', { order: 'PO-7731', slip: 'PS-5612', quantity: 200 }],
  ]);
}, 400_000);
