import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { evaluate, scopeOf } from '../../test/support/scope.js';
import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { FILTERS } from './filters/catalogue.js';
import { renameRoot } from './rename.js';
import { compileTemplate } from './template.js';

/** An expression printed with as few parentheses as it needs, and its value by a model of the rules. */
interface Modelled {
  text: string;
  level: number;
  value: bigint | undefined;
}

type Operate = (a: bigint | undefined, b: bigint | undefined) => bigint | undefined;

const strict =
  (operate: (a: bigint, b: bigint) => bigint): Operate =>
  (a, b) =>
    a === undefined || b === undefined ? undefined : operate(a, b);

const OPERATORS: [string, number, Operate][] = [
  ['??', 2, (a, b) => a ?? b],
  ['||', 3, (a, b) => a || b],
  ['&&', 4, (a, b) => a && b],
  ['+', 5, strict((a, b) => a + b)],
  ['-', 5, strict((a, b) => a - b)],
  ['*', 6, strict((a, b) => a * b)],
];
const TIGHTEST = 7;

const within = (level: number, inner: Modelled) => (inner.level < level ? `(${inner.text})` : inner.text);

const { modelled } = fc.letrec<{ modelled: Modelled }>((tie) => ({
  modelled: fc.oneof(
    { maxDepth: 4, depthSize: 'xlarge' },
    fc.constantFrom<Modelled>(
      { text: 'a.two', level: TIGHTEST, value: 2n },
      { text: 'a["list"][-1]', level: TIGHTEST, value: 3n },
      { text: 'a.absent', level: TIGHTEST, value: undefined },
      { text: '0', level: TIGHTEST, value: 0n },
      { text: '-5', level: TIGHTEST, value: -5n },
    ),
    {
      weight: 4,
      arbitrary: fc
        .tuple(
          tie('modelled'),
          fc.constantFrom(...OPERATORS),
          tie('modelled'),
          fc.constantFrom('', ' ', '\n'),
        )
        .map(([left, [symbol, level, operate], right, space]) => ({
          text: [within(level, left), symbol, within(level + 1, right)].join(space),
          level,
          value: operate(left.value, right.value),
        })),
    },
    fc
      .tuple(tie('modelled'), tie('modelled'), tie('modelled'), tie('modelled'))
      .map(([low, high, yes, no]) => ({
        text: `${within(5, low)} < ${within(5, high)} ? ${within(1, yes)} : ${within(1, no)}`,
        level: 1,
        value:
          low.value !== undefined && high.value !== undefined && low.value < high.value
            ? yes.value
            : no.value,
      })),
    fc.tuple(tie('modelled'), tie('modelled')).map(([input, fallback]) => ({
      text: `${input.text} | default: ${within(2, fallback)}`,
      level: 0,
      value: input.value ?? fallback.value,
    })),
  ),
}));

const data = { two: 2, list: [1, 3] };
const anyJson = fc.jsonValue({ maxDepth: 3 }).map((value) => JSON.parse(JSON.stringify(value)) as Json);

function expectJsonOrRefusal(source: string, roots: Record<string, Json>): void {
  let result: Json;
  try {
    result = compileTemplate(source).render(scopeOf(roots));
  } catch (error) {
    expect(error).toBeInstanceOf(SheafError);
    return;
  }
  expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
}

describe('any expression', () => {
  it('means what the model says, before and after a rename', () => {
    fc.assert(
      fc.property(modelled, ({ text, value }) => {
        const expected = value === undefined ? undefined : Number(value);
        expect(evaluate(text, { a: data })).toBe(expected);
        const renamed = renameRoot(text, 'a', 'other', 'expression');
        expect(evaluate(renamed, { other: data })).toBe(expected);
        expect(renameRoot(renamed, 'other', 'a', 'expression')).toBe(text);
      }),
      { numRuns: 1000 },
    );
  });

  it('reads JSON text as the value that it spells', () => {
    fc.assert(
      fc.property(anyJson, (value) => {
        expect(compileTemplate(`{{${JSON.stringify(value)}}}`).render(scopeOf({}))).toEqual(value);
      }),
      { numRuns: 500 },
    );
  });

  it('gives JSON or a SheafError, however it is garbled', () => {
    const symbols =
      '{{ }} { } [ ] ( ) | : , . ? ! - + * / % == < && ?? " \' \\ a b 0 1.5 null sum upper'.split(' ');
    const garbled = fc.array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...symbols) }, fc.string({ unit: 'binary' })),
    );
    fc.assert(
      fc.property(garbled, anyJson, anyJson, (pieces, a, b) =>
        expectJsonOrRefusal(`{{${pieces.join('')}}}`, { a, b }),
      ),
      { numRuns: 3000 },
    );
  });
});

describe('any filter or operator', () => {
  const likely = fc.constantFrom<Json>(
    ...[
      '',
      'a',
      'desc',
      'in',
      '>',
      'de',
      'month',
      'UTC',
      'MMMM',
      '1,5',
      '0000-01-01',
      '9999-12-31T23:59-12:00',
    ],
    ...[0, 2, -1, 1e15, 1.7e308, 5e-324],
  );
  const value = fc.oneof(likely, likely, anyJson, fc.array(likely), fc.array(likely.map((a) => ({ a }))));
  const calls = [...FILTERS].flatMap(([name, { signatures }]) =>
    ['', ': b', ': b, c', ': b, c, d']
      .filter((_, count) => signatures.some(({ fewest, most }) => count >= fewest && count <= most))
      .map((args) => `a | ${name}${args}`),
  );

  it.each([...calls, ...['+', '-', '*', '/', '%', '<', '=='].map((symbol) => `a ${symbol} b`), 'a[b]'])(
    '%s gives JSON or a SheafError on any data',
    (source) => {
      const roots = fc.record({ a: value, b: value, c: value, d: value });
      fc.assert(fc.property(roots, (values) => expectJsonOrRefusal(`{{${source}}}`, values)));
    },
  );
});
