import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chain, get, loop, node, set, values, withStore } from '../../test/support/flows.js';
import { NODES } from '../nodes/registry.js';
import { describeProblem } from './problem.js';
import { NO_RESOURCES } from './resources.js';
import { readSource } from './source.js';
import { validate } from './validate.js';

const STORE = withStore({
  qty: { type: 'number' },
  amount: { type: 'number' },
  iban: { type: 'string', sensitive: true },
});
const messages = (file) =>
  validate(JSON.parse(JSON.stringify(file)), NODES, NO_RESOURCES).map(describeProblem);
const queue = (config) => node('getFromStore', { store: 's', mode: 'list', missingField: 'qty', ...config });
const sum = (valuePath) => get({ operation: 'aggregate', valuePath });

function problemsIn(text) {
  const source = readSource(text);
  return source.locate(
    source.value === undefined ? source.problems : validate(source.value, NODES, NO_RESOURCES),
  );
}

describe('each mistake gets one message that names its node', () => {
  test.each([
    [node('stoer'), 'is not a node type. Did you mean "store"?'],
    [
      get({ failWhenNotFuond: true }),
      'config.failWhenNotFuond is not a known key. Did you mean "failWhenNotFound"?',
    ],
    [get({}, { retires: {} }), 'retires is not a known key'],
    [
      get({ mode: 'GET' }),
      'config.mode must be one of: set, get, delete, list, not "GET". Did you mean "get"?',
    ],
    [get({ key: undefined }), 'config.key is required'],
    [get({ store: 'other' }), 'Store not found'],
    [get({ operation: 'lastN', n: 1001 }), 'config.n must be at most 1,000'],
    [get({ operation: 'lastN', n: 0 }), 'config.n must be at least 1'],
    [get({ operation: 'lastN' }), 'config.n is required'],
    [get({ window: { amount: 10_001, unit: 'days' } }), 'config.window.amount must be at most 10,000'],
    [get({ window: { amount: 1 } }), 'config.window.unit is required'],
    [get({}, { retry: { attempts: 11 } }), 'retry.attempts must be at most 10'],
    [sum('{{payload.path}}'), 'config.valuePath is taken literally'],
    [sum('iban'), 'sensitive'],
    [sum('amout'), 'Did you mean "amount"?'],
    [queue({ missingField: 'Amount' }), 'Did you mean "amount"?'],
    [
      node('review', { approvers: ['Admin', 'ap@example.com', 'finance'] }),
      'approvers[2] must be an email address',
    ],
    [node('if', { condition: 'payload.state == approved' }), 'Put quotes around text'],
    [values({ a: '{{item.sku}}' }), 'write payload.item'],
    [queue({ missingField: '{{payload.f}}' }), 'config.missingField is taken literally'],
    [queue({ missingField: 'iban' }), 'sensitive'],
    [queue({ batchSize: 501 }), 'at most 500'],
    [set([1]), 'config.value must be an object, not a list'],
    [set('text'), 'config.value must be an object, not text'],
    [set({ entryId: 1 }), 'config.value.entryId is reserved'],
    [node('store', { mode: 'delete', store: 's', key: 'k', target: 'one' }), 'config.entryId is required'],
    [values({ a: '{{payload.a +}}' }), 'config.values'],
    [values({ a: '{{strat.payload}}' }), 'refers to "strat", which is not a node. Did you mean "start"?'],
    [values({ a: '{{start.total}}' }), 'Did you mean "start.payload.total"?'],
    [values({ a: '{{x.payload}}' }), 'not upstream'],
    [values({}, { after: undefined }), 'cannot be reached'],
    [values({}, { after: ['start', 'x'] }), 'cycle'],
    [values({}, { after: 'start.true' }), 'has no port "true"'],
    [values({}, { body: { y: values({}) } }), 'only for loops'],
    [values({}, { mock: { port: 'true' } }), 'mock.port must be one of'],
    [node('loop', { source: 'payload' }), 'body must have at least one node'],
    [node('upload'), 'not allowed on a trigger'],
    [node('wait', { seconds: 1, until: '2030-01-01' }), 'exactly one of'],
    [node('switch', { cases: [{ name: 'error', condition: 'true' }] }), 'built-in port'],
  ])('%#', (mistaken, expected) => {
    expect(messages(chain({ x: mistaken }, STORE))).toEqual([expect.stringMatching(/^node "x": /)]);
    expect(messages(chain({ x: mistaken }, STORE))[0]).toContain(expected);
  });
});

test.each([
  [{ each: loop('[1]', { x: values({}, { continueOnFail: true }) }) }, 'cannot be used in a loop body'],
  [
    { each: loop('[1]', { x: values({}), y: values({}, { after: 'x.error' }) }) },
    'error port in a loop body',
  ],
  [{ each: loop('[1]', { x: values({}, { after: 'start' }) }) }, 'cannot cross'],
  [{ each: loop('[1]', { x: values({}) }), y: values({ a: '{{x.payload}}' }) }, 'Use each.payload'],
  [{ each: loop('[1]', { start: values({}) }) }, 'same name'],
  [{ gate: node('if', { condition: 'true' }), y: values({}) }, 'Use one of: gate.true, gate.false'],
  [{ file: node('download'), y: values({}) }, 'ends its path'],
  [{ payload: values({}) }, 'cannot be named "payload"'],
  [{ 'get-price': values({}) }, 'starts with a letter'],
  [Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`n${at}`, values({})])), 'limit of 500 nodes'],
])('the graph rule %# is enforced', (nodes, expected) => {
  expect(messages(chain(nodes))).toEqual([expect.stringContaining(expected)]);
});

test.each([
  [{ type: 'array' }, 'must be "object"'],
  [{ type: 'object', properties: { key: {} } }, 'reserved'],
  [{ type: 'object', properties: { a: { sensitve: true } } }, 'Did you mean "sensitive"?'],
  [{ type: 'object', properties: { a: { properties: { b: { sensitive: true } } } } }, 'top-level'],
  [{ type: 'object', properties: { a: { type: 'text' } } }, 'not a valid JSON Schema'],
])('the store schema %# is refused', (schema, expected) => {
  expect(messages(chain({}, { stores: { s: { schema } } }))).toEqual([expect.stringContaining(expected)]);
});

test.each([
  ['sheaf: "1"\nname: x\nnodes: {a: {type: upload}}', 'Take off the quotes'],
  ['sheaf: 1\ncondition: a > 1 ? true : false', 'put quotes around a value that holds ": "'],
])('the slip in %j gets its fix', (text, fix) => {
  expect(problemsIn(text)[0].message).toContain(fix);
});

test('all errors are reported together, each with its node, field and line', () => {
  const text = [
    'sheaf: 1',
    'name: x',
    'nodes:',
    '  a:',
    '    type: store',
    '    config:',
    '      mode: get',
    '      store: none',
    '      key: "{{b.payload}}"',
    '      n: 0',
  ];
  expect(problemsIn(text.join('\n')).map(({ line, node, field }) => [line, node, field])).toEqual([
    [3, null, 'nodes'],
    [4, 'a', 'after'],
    [8, 'a', 'config.store'],
    [9, 'a', 'config.key'],
    [10, 'a', 'config.n'],
  ]);
});

describe('a file as people save it', () => {
  const clean = 'sheaf: 1\nname: x\nnodes:\n  start:\n    type: webhook\n';

  test('reads the same with a byte order mark, CRLF, blank lines and a comment on top', () => {
    const saved = `\ufeff# Our flow\n\n${clean}\n\n`.replaceAll('\n', '\r\n');
    expect(readSource(saved).value).toEqual(readSource(clean).value);
    expect(readSource(clean.replaceAll('\n', '\r')).value).toEqual(readSource(clean).value);
    expect(readSource(`\ufeff${JSON.stringify(readSource(clean).value, null, '\t')}`).value).toEqual(
      readSource(clean).value,
    );
  });

  test('keeps the digits of an unquoted code', () => {
    expect(readSource('a: 00123\nb: 12345678901234567890\nc: 10').value).toEqual({
      a: '00123',
      b: '12345678901234567890',
      c: 10,
    });
  });

  test.each([
    ['output: {{start.payload}}', 'quotes'],
    ['output: !start.success', 'quotes'],
    ['name: again', 'unique'],
    ['\toutput: 1', 'Tabs'],
  ])('%j is explained, with its line', (line, expected) => {
    expect(problemsIn(`${clean}${line}\n`)[0]).toMatchObject({
      line: 6,
      message: expect.stringContaining(expected),
    });
  });
});

test('any damage to a workflow gives problems or a workflow whose configs parse, never a crash', () => {
  const sound = chain(
    {
      a: set({ qty: '{{payload.n}}' }),
      b: loop('payload.l', { c: get({ window: { amount: 1, unit: 'days' } }) }),
    },
    STORE,
  );
  const places = (value, path = []) => [
    path,
    ...(typeof value === 'object'
      ? Object.entries(value).flatMap(([key, child]) => places(child, [...path, key]))
      : []),
  ];
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(...NODES.keys(), '__proto__', 'constructor', '{{', 'b.error'),
  );
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...places(sound).slice(1)), junk), { minLength: 1, maxLength: 3 }),
      (damage) => {
        const file = structuredClone(sound);
        for (const [path, value] of damage) {
          const holder = path.slice(0, -1).reduce((current, key) => current?.[key], file);
          if (holder && typeof holder === 'object') holder[path.at(-1)] = structuredClone(value);
        }
        const problems = problemsIn(JSON.stringify(file));
        for (const { message, line } of problems) expect([message.length > 10, line]).toEqual([true, 1]);
        if (problems.length > 0) return;
        for (const { type, config } of Object.values(file.nodes))
          expect(NODES.get(type).config.safeParse(config ?? {}).success).toBe(true);
      },
    ),
    { numRuns: 500 },
  );
});

test('any damage to the text gives a value or problems, never a crash', () => {
  const text =
    'sheaf: 1\nname: x\nnodes:\n  start: &t { type: webhook }\n  v:\n    type: variable\n    after: [start]\n    config: { values: { a: "{{payload.a}}" } }\n';
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.nat(5),
    fc.constantFrom('', '\n', ': ', '{{', '"', '*t', '&t ', '- ', '!', '\t', '<<: *t', '? ', '---\n'),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const damaged = edits.reduce(
        (now, [at, cut, put]) => now.slice(0, at) + put + now.slice(at + cut),
        text,
      );
      expect(problemsIn(damaged).every(({ line }) => line >= 1)).toBe(true);
    }),
    { numRuns: 500 },
  );
});
