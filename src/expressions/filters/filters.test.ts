import { afterEach, describe, expect, it, vi } from 'vitest';
import { evaluate, failure } from '../../../test/support/scope.js';
import { compileExpression } from '../expression.js';
import { FILTERS } from './catalogue.js';

// The manual has a plain example of every filter, and a test runs them. These are the edges.

const roots = {
  rows: [
    { id: 1, state: 'paid', amount: '10.10', tags: ['a'] },
    { id: 2, state: 'open', amount: 9, tags: [] },
    { id: 3 },
    { id: 4, state: 'paid', amount: 0.2 },
  ],
};

function gives(cases: [string, unknown][]): void {
  it.each(cases)('%s gives %j', (source, expected) =>
    expect(evaluate(source, roots)).toStrictEqual(expected),
  );
}

describe('missing input', () => {
  const withoutArguments = [...FILTERS].filter(
    ([name, { signatures }]) => signatures[0]?.fewest === 0 && name !== 'json',
  );

  it.each(withoutArguments.map(([name]) => name))('passes through %s', (name) => {
    expect(evaluate(`nothing | ${name}`)).toBeUndefined();
    expect(evaluate(`null | ${name}`)).toBeNull();
  });

  gives([
    ['nothing | json', undefined],
    ['null | json', 'null'],
    ['nothing | contains: 1', false],
    ['nothing | default: other', undefined],
    ['[(null | default: 1), ("" | default: 1), (0 | default: 1), (false | default: 1)]', [1, 1, 0, false]],
    ['1.5 | round: nothing', undefined],
    ['"1,5" | number: nothing', 1.5],
    ['" " | number | default: 0', 0],
    ['"" | date', undefined],
    ['"" | addDays: 1', undefined],
    ['"" | round', undefined],
  ]);
});

describe('text', () => {
  gives([
    ['12 | replace: 1, "$&"', '$&2'],
    ['"a.b" | replace: "", "x"', 'a.b'],
    ['"" | split: ","', []],
    ['"a😀" | split: ""', ['a', '😀']],
    ['"a😀b" | slice: 1, 2', '😀'],
    ['"a😀" | last', '😀'],
    ['"Straße Ｎº 1, Café" | normalize', 'strasseno1cafe'],
    ['("パン" | normalize) == ("ハン" | normalize)', false],
    [String.raw`"\ud800" | urlencode`, '%EF%BF%BD'],
    ['"abc" | match: "x"', null],
    ['"PO 12" | match: "(?i)po (1)(2)", 0', 'PO 12'],
    ['"PO 12" | match: "(1)(2)", 2', '2'],
  ]);

  it('answers a pattern that would make a backtracking engine hang', () => {
    expect(evaluate('text | match: "^(a+)+$"', { text: `${'a'.repeat(10_000)}!` })).toBeNull();
  });
});

describe('lists', () => {
  gives([
    ['[] | first', undefined],
    ['{a: 1} | length', 1],
    ['rows | map: "tags[0]"', ['a', null, null, null]],
    ['rows | map: "tags.length"', [1, 0, null, null]],
    ['rows | map: "constructor" | unique', [null]],
    ['[1, null, [2]] | join', '1, , [2]'],
    ['[1, [2, [3]]] | flatten: 1', [1, 2, [3]]],
    ['[[1]] | concat: [[2]], nothing, 3', [[1], [2], 3]],
    ['[{a: 1, b: 2}, {b: 2, a: 1}, 1, "1"] | unique', [{ a: 1, b: 2 }, 1, '1']],
    ['rows | unique: "state" | map: "id"', [1, 2, 3]],
    ['rows | where: "state" | map: "id"', [1, 2, 4]],
    ['rows | where: "state", "paid" | map: "id"', [1, 4]],
    ['rows | where: "state", null | map: "id"', [3]],
    ['rows | where: "amount", "<", 10 | map: "id"', [2, 4]],
    ['rows | where: "tags", "contains", "a" | map: "id"', [1]],
    ['rows | where: "amount", "in", [10.1, "9.0"] | map: "id"', [1, 2]],
    ['rows | where: "state", "not in", ["paid"] | map: "id"', [2, 3]],
    ['rows | sort: "amount" | map: "id"', [4, 2, 1, 3]],
    ['rows | sort: "state", "desc" | map: "id"', [1, 4, 2, 3]],
    ['["9", "10", null, "-1"] | sort', ['-1', '9', '10', null]],
    ['[1, 3, 2] | sort: "desc"', [3, 2, 1]],
    ['[{desc: "b"}, {desc: "a"}] | sort: "desc" | map: "desc"', ['a', 'b']],
    ['rows | max: "amount"', 10.1],
    ['["2026-02-01", "2025-12-31"] | min', '2025-12-31'],
    ['[] | min', undefined],
  ]);

  it('handles lists of 200,000 items', () => {
    const items = Array.from({ length: 200_000 }, (_, index) => ({ id: (index * 7919) % 100_000 }));
    const source = 'items | where: "id", "in", (items | map: "id") | sort: "id" | unique | sumBy: "id"';
    expect(evaluate(source, { items })).toBe((99_999 * 100_000) / 2);
  });
});

describe('numbers', () => {
  gives([
    ['rows | sumBy: "amount"', 19.3],
    ['rows | sumBy: "amuont"', undefined],
    ['[] | sum', 0],
    ['[] | average', undefined],
    ['[1, null, 2] | average', 1.5],
    ['1.234 | number: "de"', 1.234],
    [`"1'234.56" | number`, 1234.56],
    ['"-950,00 €" | number | fixed', '-950.00'],
    ['"7,5 %" | number', 7.5],
    ['"-2.5" | round', -3],
    ['-0.001 | fixed', '0.00'],
    ['1.005 | fixed: 2, "en"', '1.01'],
    ['1.23456 | fixed: 5, "de"', '1,23456'],
    ['1e21 | fixed: 0', '1000000000000000000000'],
  ]);
});

describe('dates, on a machine far from UTC', () => {
  afterEach(() => vi.unstubAllEnvs());

  it.each([
    ['"2023-12-06" | date: "de"', '2023-12-06'],
    ['"11/27/2017" | date: "en-GB"', '2017-11-27'],
    ['20260303 | date', '2026-03-03'],
    ['"3 March 2026" | addDays: -3', '2026-02-28'],
    ['"2026-03-07 12:00" | addDays: "1"', '2026-03-08T12:00:00.000Z'],
    ['"2026-01-31T23:30:00-03:30" | addMonths: 1', '2026-02-28T23:30:00.000-03:30'],
    ['"2026-03-01T00:30:00+01:00" | startOf: "month"', '2026-03-01T00:00:00.000+01:00'],
    ['"2026-03-08" | startOf: "week"', '2026-03-02'],
    ['"1969-12-31" | startOf: "week"', '1969-12-29'],
    ['"2026-05-31" | startOf: "quarter"', '2026-04-01'],
    ['"2026-05-31T10:00Z" | endOf: "year"', '2026-12-31T23:59:59.999Z'],
    ['"2026-03-02T23:00Z" | daysUntil: "2026-03-01"', -1],
    ['"2026-07-01T02:00Z" | inZone: "America/St_Johns"', '2026-06-30T23:30:00.000-02:30'],
    ['"2026-07-01" | inZone: "America/New_York"', '2026-07-01'],
    ['"2026-03-01T00:05:09Z" | formatDate: "ddd d MMM yy, h:mm:ss A"', 'Sun 1 Mar 26, 12:05:09 AM'],
    ['"2026-03-01T15:05+02:00" | formatDate: "YYYYMMDDTHHmmZ [Q]Q"', '20260301T1505+02:00 Q1'],
  ])('%s gives %j', (source, expected) => {
    vi.stubEnv('TZ', 'America/Los_Angeles');
    expect(evaluate(source)).toBe(expected);
  });
});

describe('table', () => {
  gives([
    [
      '[{a: "x\\ny", n: 5}, {n: 100, c: true}] | table',
      'a      n  c\n---  ---  ----\nx y    5\n     100  true',
    ],
    ['[{a: {b: "x"}, n: 1}] | table: "n", "a.b"', 'n  a.b\n-  ---\n1  x'],
    ['[{a: "x", n: 1}] | table: ["a"]', 'a\n-\nx'],
    ['["x", 1] | table', 'x\n1'],
    ['[] | table: "a"', ''],
  ]);
});

describe('failures', () => {
  it.each([
    ['"1,234" | number', 'could be 1234 or 1.234'],
    ['"n/a" | number', '"n/a" is not a number'],
    ['"03/04/2023" | date', 'could be 2023-04-03 or 2023-03-04'],
    ['"03/04/2023" | addDays: 1', 'ambiguous'],
    ['"2023-02-30" | date', 'not a date'],
    ['"2026-01-01" | addMonths: 1e15', 'outside the years'],
    ['[1, "1,5"] | sum', 'Filter "sum": Expected a number'],
    ['[1, "a"] | sort', 'Expected a number'],
    ['rows | sort', 'path of a field'],
    ['"a" | map: "b"', 'Expected a list'],
    ['"A" == "a" | lower', 'parentheses'],
    ['"a" | match: "a", 1', 'no group 1'],
  ])('%s fails when it runs', (source, words) => {
    expect(() => evaluate(source, roots)).toThrow(failure('expression_failed', words));
  });

  it.each([
    ['x | match: "("', 'RE2'],
    ['x | startOf: "months"', 'Did you mean "month"?'],
    ['x | where: "a", "=", 1', '"=="'],
    ['x | number: "german"', 'a locale'],
    ['x | round: 1.5', 'a whole number'],
    ['x | round: 99', 'from -20 to 20'],
    ['x | map: "a..b"', 'a path'],
    ['x | inZone: "Berlin"', 'a time zone'],
    ['x | formatDate: "dd/mm/yyyy"', 'Write MM'],
    ['x | formatDate: "%Y"', 'no part of a date'],
  ])('%s is refused before it runs', (source, words) => {
    expect(() => compileExpression(source)).toThrow(failure('invalid_expression', words));
  });
});

describe('outstanding', () => {
  gives([
    [
      '[{sku: "A", quantity: 2}, {sku: "a", quantity: 3}] | outstanding: [[{sku: "A", quantity: 2.1}], null]',
      [{ sku: 'a', quantity: 2.9 }],
    ],
    ['[{sku: "A", description: "Bolt"}] | outstanding: [{sku: "B", description: "Bolt"}] | length', 1],
    ['[{sku: "A", description: "Bolt"}] | outstanding: [{description: "BOLT", quantity: 9}]', []],
    [
      '[{description: "Bolt", quantity: 2}] | outstanding: [{sku: "B", description: "bolt"}] | map: "quantity"',
      [1],
    ],
    ['[{quantity: 2}] | outstanding: [{quantity: 2}] | length', 1],
    ['[{sku: "A", quantity: 2}] | outstanding: rows[9]', undefined],
  ]);
});
