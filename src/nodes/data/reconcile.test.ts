import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { chain, node, step } from '../../../test/support/flows.js';
import { sandbox } from '../../../test/support/sandbox.js';
import { reconcileNode } from './reconcile.js';

const open = () => sandbox('sqlite', { nodes: [reconcileNode] });
const flow = (config) =>
  chain({ check: node('reconcile', { a: '{{payload.a}}', b: '{{payload.b}}', ...config }) });
const TOTAL = { fields: [{ a: 'total', compare: 'absolute' }] };
const LINES = { lines: { a: 'lines', b: '[*].lines', matchOn: 'sku', fields: [{ a: 'quantity' }] } };

describe('Reconcile', () => {
  it('carries side a, or side b when told', async () => {
    const box = await open();
    const input = { a: { total: 1 }, b: { total: 2 } };
    expect((await box.run(flow(TOTAL), input)).output).toEqual(input.a);
    expect((await box.run(flow({ ...TOTAL, carry: 'b' }), input)).output).toEqual(input.b);
  });

  it.each([
    [TOTAL, { a: { total: 1 } }, /Side b is missing/],
    [TOTAL, { a: 'text', b: {} }, /Side a is text/],
    [TOTAL, { a: {}, b: [] }, /Side b is a list/],
    [TOTAL, { a: { total: 1.7e308 }, b: { total: -1.7e308 } }, /too large/],
    [
      { ...TOTAL, a: { total: '{{payload.a | number}}' } },
      { a: '1.234', b: {} },
      /Side a could not be worked out/,
    ],
    [LINES, { a: { lines: 'none' }, b: [{ lines: [] }] }, /text at lines on side a/],
    [LINES, { a: { lines: [] }, b: [{ lines: [7] }] }, /a number at \[0\].lines\[0\] on side b/],
    [LINES, { a: { lines: [] }, b: { lines: [] } }, /nothing at lines on side b/],
  ])('blocks and does not fail with %j on %j', async (config, input, message) => {
    const run = await (await open()).run(flow(config), input);
    expect(run.status).toBe('completed');
    expect(step(run, 'check').metadata.reconcile).toMatchObject({
      matched: false,
      differences: [{ severity: 'block', message: expect.stringMatching(message) }],
    });
  });

  it('takes lines from a token, so that freight can be left out', async () => {
    const a = "{{payload.a.lines | where: 'description', '!=', 'Freight'}}";
    const goods = { sku: 'A', description: 'Bolt', quantity: 1 };
    const input = { a: { lines: [goods, { description: 'Freight', quantity: 1 }] }, b: [{ lines: [goods] }] };
    const run = await (await open()).run(flow({ lines: { ...LINES.lines, a } }), input);
    expect(step(run, 'check').metadata.reconcile).toMatchObject({ matched: true, pairs: [{ key: 'A' }] });
  });

  it.each([
    [{}, /fields.*needs a rule/],
    [{ fields: [{ a: 'total', tolerance: 1 }] }, /tolerance.*needs compare/],
    [{ fields: [{ a: '{{payload.total}}' }] }, /taken literally/],
    [{ fields: [{ a: 'total', sevrity: 'warn' }] }, /Did you mean "severity"/],
    [{ lines: { a: 'lines[' } }, /must be a path/],
    [{ lines: { less: 'billed' } }, /less.*must be a list/],
    [{ lines: { less: '{{nowhere.payload}}' } }, /nowhere/],
    [{ ...TOTAL, locale: 'German' }, /not a known locale/],
  ])('refuses the config %j', async (config, message) => {
    await expect((await open()).apply(flow(config))).rejects.toThrow(message);
  });

  it("runs the manual's three-way match over two slips and several invoices on one order", async () => {
    const manual = fs.readFileSync(new URL('../../../docs/matching.md', import.meta.url), 'utf8');
    const box = await open();
    const workflow = await box.apply(parse(/```yaml\n(sheaf: 1.*?)```/s.exec(manual)[1]));
    const bolts = (quantity, unitPrice = 2) => ({ sku: 'B-8', description: 'Bolt M8', quantity, unitPrice });
    const nuts = { sku: 'N-8', description: 'Nut M8', quantity: 50, unitPrice: 1 };
    const order = { poNumber: 'PO-1', currency: 'EUR', lines: [bolts(100), nuts] };
    const slip = [{ lines: [bolts(60)] }, { lines: [{ description: 'BOLT M8', quantity: '30' }, nuts] }];
    const bill = async (invoiceNumber, lines, charges = []) => {
      const invoice = { invoiceNumber, currency: 'EUR', lines, charges };
      const run = await box.run(workflow, { order, slip, invoice });
      const found = run.steps.flatMap(({ metadata }) => metadata?.reconcile?.differences ?? []);
      if (run.status === 'waiting') await box.cancel(run);
      return [run.status, ...found.map(({ message }) => message)];
    };
    expect(await bill('1', [bolts(60, 2.04)], [{ amount: 50 }])).toEqual(['completed']);
    expect(await bill('2', [bolts(40, 2.05), nuts], [{ amount: 80 }])).toEqual([
      'waiting',
      'unitPrice of "B-8": 2.05 differs from 2 by more than 2%.',
      'charges: 80 is more than 50.',
      'quantity of "B-8", against what is left: 40 is more than 30.',
    ]);
    expect(await bill('3', [bolts(30), nuts])).toEqual(['completed']);
    expect(await bill('4', [nuts])).toEqual([
      'waiting',
      'quantity of "N-8", against what is left: 50 is more than 0.',
    ]);
  });
});
