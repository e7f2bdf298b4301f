import { describe, expect, test } from 'vitest';
import { chain, node, step } from '../../../test/support/flows.js';
import { allowing, httpFake } from '../../../test/support/http-fake.js';
import { sandbox } from '../../../test/support/sandbox.js';
import { validationNode } from './validation.js';

const flow = (config) => chain({ check: node('validation', { onFail: 'warn', ...config }) });
const rules = (...given) => ({ mode: 'rules', rules: given });

async function setUp(env = {}) {
  const box = await sandbox('sqlite', { nodes: [validationNode], env });
  const check = async (config, input = {}, request = {}) =>
    step(await box.run(flow(config), input, request), 'check');
  const errors = async (config, input) => (await check(config, input)).metadata.validation.errors;
  return { box, check, errors };
}

describe('rules', () => {
  test.each([
    ['required', undefined, [0, false, 'a', [1]], [null, ' ', [], {}]],
    ['empty', undefined, [null, '', []], [0, 'a']],
    ['equals', 5, [5, '5.00'], [6, null]],
    ['notEquals', 5, [6, null], ['5']],
    ['greaterThan', '9', ['10', 9.01], [9, 'many', null, true]],
    ['atLeast', '2026-03-02', ['2026-03-02', '2026-03-02T10:00:00Z'], ['2026-03-01', 5]],
    ['lessThan', 0, [-1], [0]],
    ['atMost', 0.3, [0.3], [0.31]],
    ['contains', 'a', ['cat', ['a']], ['dog', ['cat']]],
    ['notContains', 'a', ['dog', null], ['cat']],
    ['startsWith', 'PO', ['PO-1'], ['po-1']],
    ['endsWith', 7, [17, 'x7'], [71]],
    ['matches', '^(a+)+$', ['aa'], [`${'a'.repeat(5000)}!`]],
    [
      'email',
      undefined,
      ["o'hara+ap@münchen.example"],
      ['a@b', 'a b@example.com', 'a@example.com, b@example.com'],
    ],
    ['number', undefined, [0, 1.234, '1.234,56', '(12.00)'], ['twelve', true, [1]]],
    ['date', undefined, ['2026-03-02', '2026-03-02T10:00:00Z', '3. März 2026'], ['2026-02-30', 'soon']],
    ['url', undefined, ['https://example.com/a'], ['example.com', 'javascript:1']],
    ['iban', undefined, ['de89 3704 0044 0532 0130 00'], ['DE88370400440532013000']],
    ['in', ['EUR', 1], ['EUR', '1'], ['EU', null]],
    ['notIn', ['EUR'], ['USD'], ['EUR']],
    ['unique', undefined, [[1, 2]], [[{ a: 1 }, { a: 1 }], 'a']],
    ['length', 2, ['😀😀', [1, 2]], ['abc']],
    ['minLength', 1, [[1]], [[], '']],
    ['maxLength', 2, ['ab'], ['abc']],
  ])('%s %j', async (operator, value, good, bad) => {
    const { errors } = await setUp();
    const input = [...good, ...bad];
    const each = input.map((_, at) => ({ path: `[${at}]`, operator, value }));
    const found = await errors(JSON.parse(JSON.stringify(rules(...each))), input);
    expect(found.map(({ path }) => path)).toEqual(bad.map((_, at) => `[${good.length + at}]`));
  });

  test('[*] covers every item, and a list that is missing does not pass for an empty one', async () => {
    const { errors } = await setUp();
    const config = rules(
      { path: 'lines[*].sku', operator: 'required' },
      { path: 'lines[*].sku', operator: 'unique', optional: true },
      { path: 'lines[*].rates[*]', operator: 'atMost', value: '{{payload.top}}', optional: true },
    );
    expect(
      await errors(config, { top: 20, lines: [{ sku: 'A' }, { rates: [7, 21] }, { sku: 'A' }] }),
    ).toEqual([
      { path: 'lines[1].sku', message: 'lines[1].sku is required.' },
      { path: 'lines[2].sku', message: 'lines[2].sku repeats "A".' },
      { path: 'lines[1].rates[1]', message: 'lines[1].rates[1] must be at most 20, but is 21.' },
    ]);
    expect(await errors(config, { top: 20 })).toEqual([{ path: 'lines', message: 'lines must be a list.' }]);
  });

  test('a warning passes the input on, and a failure lists what is wrong', async () => {
    const { check } = await setUp();
    const config = rules(
      {
        condition: 'payload.net + payload.tax == payload.total',
        message: 'The sum is not {{payload.total}}',
      },
      { path: 'po', operator: 'required', message: 'Ask the buyer' },
    );
    const input = { net: 0.1, tax: 0.2, total: 0.4 };
    expect(await check(config, input)).toMatchObject({
      payload: input,
      metadata: { validation: { valid: false } },
    });
    expect((await check({ ...config, onFail: 'fail' }, input)).error).toEqual({
      code: 'validation_failed',
      message: 'Validation failed: The sum is not 0.4. po: Ask the buyer.',
    });
    expect((await check(config, { ...input, total: 0.3, po: 1 })).metadata.validation).toEqual({
      valid: true,
      errors: [],
    });
  });

  test('a limit that does not resolve fails the step, even with warn', async () => {
    const { check } = await setUp();
    const { error } = await check(rules({ path: 'total', operator: 'atMost', value: '{{payload.limit}}' }), {
      total: 1,
    });
    expect(error.message).toContain('{{payload.limit}}');
  });
});

test.each([
  [rules({ path: 'a[', operator: 'required' }), 'must be a path'],
  [rules({ path: 'a', operator: 'atMost' }), 'is required for the operator atMost'],
  [rules({ path: 'a', operator: 'in', value: 'EUR' }), 'must be a list'],
  [rules({ path: 'a', operator: 'matches', value: '(' }), 'RE2'],
  [rules({ path: 'a', operator: 'requird' }), 'required'],
  [rules({ condition: 'nowhere.payload' }), 'not a node'],
  [{ mode: 'schema', schema: { requird: [] } }, 'not a valid JSON Schema'],
])('%j is refused when it is saved', async (config, message) => {
  const { box } = await setUp();
  await expect(box.apply(flow(config))).rejects.toThrow(message);
});

test('a schema reports every violation with its path', async () => {
  const { errors } = await setUp();
  const schema = { required: ['po'], properties: { lines: { items: { type: 'number' } } } };
  expect(await errors({ mode: 'schema', schema }, { lines: [1, 'x'] })).toEqual([
    { path: 'po', message: 'po is required.' },
    { path: 'lines[1]', message: 'lines[1] must be a number.' },
  ]);
});

test('a script gives a verdict in any of its forms, and anything else is no pass', async () => {
  const { check, errors } = await setUp();
  const config = { mode: 'script', script: 'return payload.answer' };
  const finding = { path: 'a', message: 'No' };
  expect(await errors(config, { answer: true })).toEqual([]);
  expect(await errors(config, { answer: false })).toHaveLength(1);
  expect(await errors(config, { answer: 'No' })).toEqual([{ path: '', message: 'No' }]);
  expect(await errors(config, { answer: [finding] })).toEqual([finding]);
  expect(await errors(config, { answer: { valid: false, errors: [finding] } })).toEqual([finding]);
  expect((await check(config, { answer: {} })).error.code).toBe('invalid_verdict');
});

test('an endpoint is posted the input, and must say whether it is valid', async () => {
  const server = await httpFake((request) => request.json().reply);
  const { check, errors } = await setUp(allowing(server));
  const config = { mode: 'endpoint', url: server.url };
  const input = { reply: [200, { valid: true }] };
  expect(await check(config, input)).toMatchObject({
    payload: input,
    metadata: { validation: { valid: true } },
  });
  expect(await errors(config, { reply: [422, { valid: false, errors: ['No'] }] })).toEqual([
    { path: '', message: 'No' },
  ]);
  expect((await check(config, { reply: [200, '<html>'] })).error.code).toBe('invalid_verdict');
  expect((await check(config, { reply: [403, { valid: true }] })).error.code).toBe('http_error');
  expect((await check(config, {}, { dryRun: true })).metadata.validation).toMatchObject({
    valid: true,
    dryRun: true,
  });
  expect(server.requests).toHaveLength(4);
});
