import { describe, expect, it } from 'vitest';
import { evaluate, failure, scopeOf } from '../../test/support/scope.js';
import { SheafError } from '../core/errors.js';
import { compileExpression } from './expression.js';

const roots = {
  a: { b: 1, 'b c': 2, none: null, list: [10, 20, 30], text: 'h😀é', größe: 'L', 7: 'seven' },
  box: { length: 40 },
  key: 'b',
  $later: true,
};

function gives(cases: [string, unknown][]): void {
  it.each(cases)('%s gives %j', (source, expected) =>
    expect(evaluate(source, roots)).toStrictEqual(expected),
  );
}

describe('paths', () => {
  gives([
    ['a.b', 1],
    ['a["b c"]', 2],
    ['a[key]', 1],
    ['a.größe', 'L'],
    ['a[7]', 'seven'],
    ['a.list[0]', 10],
    ['a.list[-1]', 30],
    ['a.list["1"]', 20],
    ['a.list[a.list.length - 2]', 20],
    ['a.text.length', 3],
    ['box.length', 40],
    ['a.none', null],
    ['$later', true],
  ]);

  it.each([
    ...[
      'nothing',
      'nothing.b.c',
      'a.none.b',
      'a.b.c',
      'a.list[3]',
      'a.list[-4]',
      'a.list[0.5]',
      'a[nothing]',
      'a.length',
    ],
    ...['a.constructor', 'a.__proto__', 'a["toString"]', 'a.list.map', 'a.text.constructor', 'a.b.toFixed'],
    ...['a[["constructor"]]', 'constructor', 'process.env', 'globalThis', 'this'],
  ])('leaves %s unresolved', (source) => expect(evaluate(source, roots)).toBeUndefined());

  it('treats a field named __proto__ as data', () => {
    expect(JSON.stringify(evaluate('{__proto__: {x: 1}}'))).toBe('{"__proto__":{"x":1}}');
    expect(evaluate('{__proto__: {x: 1}}.x')).toBeUndefined();
  });
});

describe('in a loop body', () => {
  it.each([{ item: 'shadowed', other: 1 }, null, [1], 'text'])(
    'reads the item when the payload is %j',
    (payload) => {
      const scope = scopeOf({ payload, node: { item: 'own' } }, { item: { sku: 'A' }, index: 0 });
      const source = '[payload.item.sku, payload["item"].sku, payload["in" + "dex"], node.item, payload]';
      expect(compileExpression(source).evaluate(scope)).toEqual(['A', 'A', 0, 'own', payload]);
    },
  );

  it('reads item as a plain field outside one', () => {
    expect(evaluate('payload.item', { payload: { item: 3 } })).toBe(3);
  });
});

describe('literals', () => {
  gives([
    ['[1, -2.5, .5, 1e3, -0, true, false, null,]', [1, -2.5, 0.5, 1000, 0, true, false, null]],
    [String.raw`'it\'s' + "\n\u00e9\"\\"`, 'it\'s\né"\\'],
    [String.raw`"\d+\."`, String.raw`\d+\.`],
    ['{x: a.b, "y z": [nothing], w: nothing}', { x: 1, 'y z': [null], w: null }],
    [' {{ {x: {y: "}}"}}}} ', { x: { y: '}}' } }],
  ]);
});

describe('arithmetic', () => {
  gives([
    ['0.1 + 0.2 == 0.3', true],
    ['1 + 2 * 3 - 4 / 8', 6.5],
    ['10 - 3 - 2', 5],
    ['-(1 + 2) % 2', -1],
    ['2 / 3', 0.666666666666667],
    ['"5.00" + "3"', 8],
    ['"1.10" * 3', 3.3],
    ['"po-" + 7', 'po-7'],
    ['"" + 5', '5'],
    ['"ids " + [1]', 'ids [1]'],
    ['[1] + [2]', [1, 2]],
  ]);

  it.each(['nothing + 1', 'a.none + 1', '"po-" + nothing', 'null * 2', '1 - nothing', '-nothing', '"" * 2'])(
    'never takes what is missing in %s for zero',
    (source) => expect(evaluate(source, roots)).toBeUndefined(),
  );

  it.each([
    ['1 / 0', 'divide by zero'],
    ['{{ 1 % 0 }}', '{{ 1 % 0 }}'],
    ['a.list * 2', 'got a list'],
    ['a.list + 1', 'Cannot add a list and 1'],
    ['true * 2', 'got true'],
    ['"1.234,56" * 2', 'The filter "number"'],
    ['"1.234,56" > 1000', 'The filter "number"'],
    ['1e308 * 10', 'too large'],
  ])('fails on %s', (source, words) => {
    expect(() => evaluate(source, roots)).toThrow(failure('expression_failed', words));
  });
});

describe('comparison', () => {
  it.each([
    ...['5 == "5.00"', '"5" != "5.00"', '"10" < "9"', '10 > "9"', '2 >= 2', '"2026-01-31" <= "2026-02-01"'],
    ...[
      'nothing == null',
      'nothing == a.none',
      '0 != null',
      '"" != null',
      '0 != ""',
      '0 != false',
      '1 != true',
    ],
    ...['{x: [1, 2], y: 5} == {y: "5", x: [1, 2]}', '[1, 2] != [2, 1]', '{x: null} != {y: null}', '[] != {}'],
    ...[
      '!(nothing < 1)',
      '!(nothing >= 1)',
      '!(null <= null)',
      '!("" < 1)',
      '"9007199254740993" != 9007199254740992',
    ],
  ])('%s', (source) => expect(evaluate(source, roots)).toBe(true));
});

describe('logic', () => {
  gives([
    ['0 || "x"', 'x'],
    ['"" && 1', ''],
    ['1 && a.list', [10, 20, 30]],
    ['nothing && 1', undefined],
    ['0 ?? 1', 0],
    ['a.none ?? nothing ?? null', null],
    ['true || false && false', true],
    ['false ? 1 : true ? 2 : 3', 2],
    ['a.b ?.5 : 2', 0.5],
    ['[false && 1 / 0, true || 1 / 0, 1 ?? 1 / 0, true ? 1 : 1 / 0]', [false, true, 1, 1]],
  ]);

  it('holds for all but false, 0, empty text, null and unresolved', () => {
    const holds = (source: string) => compileExpression(source).holds(scopeOf(roots));
    expect(['false', '0', '""', 'null', 'nothing'].filter(holds)).toEqual([]);
    expect(['[]', '{}', '"0"', '"false"', '-1', '{{a["b"]}}'].every(holds)).toBe(true);
  });
});

describe('the place of a filter', () => {
  gives([
    ['1.004 + 1.004 | round: 2', 2.01],
    ['"x" ?? "y" | upper', 'X'],
    ['nothing | default: 1 + 2', 3],
    ['nothing | default: a.b ? "y" : "n" | upper', 'Y'],
    ['a.list | length > 2 ? "many" : "few"', 'many'],
    ['(a.list | first) + (a.list | last)', 40],
    ['a["B" | lower]', 1],
  ]);
});

describe('compiling', () => {
  it.each([
    ['', 'a value should follow'],
    ['a +', 'The expression a + is not valid'],
    ['a b', 'found "b"'],
    ['a = 1', 'write =='],
    ['a and b', 'Write &&'],
    ['a.trim()', 'no functions'],
    ['"open', 'no closing "'],
    ['[a | upper]', 'parentheses'],
    ['{{a}} > 5', 'one pair of braces'],
    ['a | uper', 'Did you mean "upper"?'],
    ['a | constructor', 'no filter'],
    ['a | replace: "x"', 'replace: old, new'],
    ['a | upper: 1', 'cannot take 1 argument'],
    ['a | default: 0 > 5', 'needs parentheses'],
    ['12345678901234567890', 'put it in quotes'],
    ['1e999', 'more digits'],
  ])('refuses %s', (source, words) => {
    expect(() => compileExpression(source)).toThrow(failure('invalid_expression', words));
  });

  it.each([
    ['parentheses', '('.repeat(5000), '100 levels'],
    ['negations', `${'!'.repeat(5000)}a`, '100 levels'],
    ['conditions', `${'a?b:'.repeat(500)}c`, '100 levels'],
    ['additions', `${'1+'.repeat(4000)}1`, '1,000 operators'],
    ['characters', `"${'x'.repeat(20_000)}"`, '10,000 characters'],
    ['spaces', `a${' '.repeat(20_000)}b`, '10,000 characters'],
  ])('names the limit on %s', (_, source, words) => {
    expect(() => compileExpression(source)).toThrow(failure('invalid_expression', words));
  });

  it('evaluates what is just within the limits', () => {
    expect(evaluate(`${'('.repeat(100)}${'1+'.repeat(1000)}1${')'.repeat(100)}`)).toBe(1001);
  });

  it('lists references with their constant paths', () => {
    expect(compileExpression('a.b["c d"][-1] + e[f.g].h | default: {i: j}').references).toEqual([
      { root: 'a', path: ['b', 'c d', -1] },
      { root: 'e', path: [] },
      { root: 'f', path: ['g'] },
      { root: 'j', path: [] },
    ]);
  });

  it("passes on the scope's own failure unchanged", () => {
    const root = () => {
      throw new SheafError('sealed', 'Wrong key.');
    };
    expect(() => compileExpression('a | upper').evaluate({ root })).toThrow(failure('sealed', 'Wrong key.'));
  });
});
