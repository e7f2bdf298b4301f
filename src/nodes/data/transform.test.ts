import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { chain, loop, node, values } from '../../../test/support/flows.js';
import { sandbox } from '../../../test/support/sandbox.js';
import { prepareScript } from './transform/script.js';
import { transformNode } from './transform.js';

const open = () => sandbox('sqlite', { nodes: [transformNode] });
const transform = (config) => chain({ shape: node('transform', config) });
const script = (source) => node('transform', { mode: 'script', script: source });
const LINES = [
  { sku: 'é-1', price: 0.1 },
  { sku: '=SUM(A1)', price: 0.2 },
];

test('a map fills its template once, or once for each item', async () => {
  const box = await open();
  const template = { at: '{{payload.index}}', price: '{{payload.item.price * 3}}', po: '{{payload.po}}' };
  const each = transform({ mode: 'map', each: '{{payload.lines}}', template });
  expect((await box.run(each, { po: 'P', lines: LINES })).output).toEqual([
    { at: 0, price: 0.3, po: 'P' },
    { at: 1, price: 0.6, po: 'P' },
  ]);
  expect((await box.run(each, {})).error.message).toContain('{{payload.lines}} did not resolve');
  expect((await box.run(transform({ mode: 'map', template: ['{{payload.po}}'] }), { po: 1 })).output).toEqual(
    [1],
  );
});

test('a map stops as soon as its list outgrows the payload limit', async () => {
  const box = await open();
  const input = { text: 'x'.repeat(1_000_000), items: Array(50_000).fill(0) };
  const run = await box.run(
    transform({ mode: 'map', each: 'payload.items', template: '{{payload.text}}' }),
    input,
  );
  expect(run.error.message).toContain('The mapped list is larger than the limit');
});

test('a format gives text, and XLSX a file', async () => {
  const box = await open();
  const written = async (config) => (await box.run(transform({ mode: 'format', ...config }), LINES)).output;
  expect(await written({ format: 'csv', delimiter: ';' })).toMatch(/^sku;price\r\né-1;0.1\r\n"?'=SUM/);
  expect(JSON.parse(await written({ format: 'json', columns: ['price'] }))).toEqual([
    { price: 0.1 },
    { price: 0.2 },
  ]);
  expect(await written({ format: 'xml', root: 'po', data: { a: '<' } })).toMatch(/<po>\s*<a>&lt;<\/a>/);
  const { base64 } = await written({ format: 'xlsx' });
  expect(unzipSync(Buffer.from(base64, 'base64'))).toHaveProperty(['xl/workbook.xml']);
});

describe('a script', { timeout: 60_000 }, () => {
  test("sees its input, the steps before it and its loop's item", async () => {
    const box = await open();
    const source =
      'return [payload, payload.item * nodes.rate.payload.x, nodes.each.metadata.loop.itemCount, nodes.start.success]';
    const flow = chain({
      rate: values({ x: 10 }),
      each: loop('[1, 2]', { first: values({ a: '€\u0000😀' }), code: script(source) }),
    });
    expect((await box.run(flow)).output.results).toEqual([
      [{ a: '€\u0000😀' }, 10, 2, true],
      [{ a: '€\u0000😀' }, 20, 2, true],
    ]);
  });

  test.each([
    ['return payload', []],
    ['return nodes.a.payload + nodes?.b + nodes["a"]', ['a', 'b']],
    ['return nodes[payload.name]', ['a', 'b', 'c']],
    ['return nodes.hasOwnProperty("c")', ['a', 'b', 'c']],
  ])('%s is journalled with the steps %j', (source, names) => {
    const upstream = () => ['a', 'b', 'c'].map((name) => ({ step: { node: name } }));
    expect(Object.keys(prepareScript(source, { upstream, scope: { root: () => 1 } }).nodes)).toEqual(names);
  });

  test('has no I/O, and nothing of an earlier script', async () => {
    const box = await open();
    const flow = chain({
      first: script('globalThis.left = 1; Object.prototype.also = 1; return 1'),
      second: script(
        'return [typeof process, typeof require, typeof fetch, typeof setTimeout, typeof left, typeof ({}).also]',
      ),
    });
    expect((await box.run(flow)).output).toEqual(Array(6).fill('undefined'));
  });

  test('fails with its cause, and the next one runs', async () => {
    const box = await open();
    const failures = {
      'const a = 1;\nreturn payload.no.field': 'on line 2: TypeError',
      'throw new Error("No PO")': 'No PO',
      'payload.a = 1': 'returned nothing',
      'return { total: 0 / 0 }': 'NaN for "total"',
      'return Promise.resolve(1)': 'a promise',
      'const f = () => f() + 1; return f()': 'stack overflow',
      'return "x".repeat(17 * 1024 * 1024)': 'limit of 16 MB',
      'const all = []; for (;;) all.push(new Array(1e6).fill(1.5))': 'limit of 128 MB',
      'return new Uint8Array(129 * 1024 * 1024).length': 'limit of 128 MB',
      'for (;;) try { for (;;); } catch {}': 'limit of 5 s',
    };
    for (const [source, message] of Object.entries(failures)) {
      const run = await box.run(chain({ code: script(source) }));
      expect([source, run.error?.message]).toEqual([source, expect.stringContaining(message)]);
    }
    const roomy = script('return new Uint8Array(100 * 1024 * 1024).fill(1).length');
    expect((await box.run(chain({ code: roomy }))).output).toBe(100 * 1024 * 1024);
  });

  test('that does not parse is refused when it is saved', async () => {
    const box = await open();
    await expect(box.apply(chain({ code: script('const a = 1;\nreturn a +;') }))).rejects.toThrow('(line 2)');
  });
});
