import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reconcileConfig } from '../nodes/data/reconcile/config.js';
import { reconcile } from './reconcile.js';

const parsed = (config) => reconcileConfig.parse({ a: {}, b: {}, ...config });
const messages = ({ differences }) => differences.map(({ message }) => message);

function field(a, b, rule = {}, locale = undefined) {
  return reconcile({
    a: { x: a },
    b: { x: b },
    fields: parsed({ fields: [{ a: 'x', ...rule }] }).fields,
    locale,
  });
}

function lines(a, b, { less = undefined, ...config } = {}) {
  const rules = parsed({ lines: { fields: [{ a: 'quantity' }], ...config } }).lines;
  const sources = { a: [[['lines'], a]], b: [[['lines'], b]], less: [[['less'], less]] };
  return reconcile({ a: {}, b: {}, lines: { ...rules, ...sources } });
}

const line = (sku, quantity, rest = {}) => ({ sku, quantity, ...rest });
const within = (compare, tolerance = 0) => ({ compare, tolerance });

describe('rules', () => {
  it.each([
    [5, '5,00', {}, true],
    ['007', '7', {}, false],
    ['EUR', 'eur', {}, false],
    [{ p: 1, q: 2 }, { q: 2, p: 1 }, {}, true],
    [null, null, {}, true],
    [undefined, undefined, {}, false],
    [null, 0, {}, false],
    [null, null, within('absolute'), false],
    ['Straße 1', 'STRASSE-1', within('text'), true],
    ['-', '?', within('text'), false],
    [1.1, 1, within('absolute', 0.1), true],
    [1.11, 1, within('absolute', 0.1), false],
    ['1.234,56 €', 'EUR 1,234.56', within('absolute'), true],
    ['(12.00)', -12, within('absolute'), true],
    ['19 %', 19, within('absolute'), true],
    [4.284, 4.2, within('percent', 2), true],
    [100, 102, within('percent', 1.97), true],
    [102, 100, within('percent', 1.97), false],
    [-102, -100, within('percent', 2), true],
    [0.01, 0, within('percent', 50), false],
    [3, 10, within('atMost'), true],
    [10.3, 10.1, within('atMost', 0.2), true],
    [10.31, 10.1, within('atMost', 0.2), false],
    ['3. März 2026', '2026-03-05T23:00:00-08:00', within('date', 2), true],
    ['3. März 2026', '2026-03-06', within('date', 2), false],
    ['03/04/2026', '03/04/2026', within('date'), true],
    ['soon', 'soon', within('date'), false],
  ])('%j against %j by %j agrees: %s', (a, b, rule, agrees) => {
    expect(field(a, b, rule).matched).toBe(agrees);
  });

  it.each([
    [105, 100, within('percent', 2), 'x: 105 differs from 100 by more than 2%.'],
    [11, 10, within('atMost'), 'x: 11 is more than 10.'],
    [null, 'EUR', {}, 'x: it is missing on side a.'],
    [1, 'n/a', within('absolute'), 'x: "n/a" on side b is not a number.'],
    [
      '1.234',
      1234,
      within('absolute'),
      'x: "1.234" on side a could be 1.234 or 1234 (set a locale to settle it).',
    ],
  ])('says in words why %j and %j differ', (a, b, rule, message) => {
    expect(field(a, b, rule).differences).toEqual([{ path: 'x', a, b, severity: 'block', message }]);
  });

  it('settles text with two meanings by the locale, or by the rest of its side', () => {
    expect(field('03/04/2026', '2026-04-03', within('date'), 'en-GB').matched).toBe(true);
    expect(lines([line('A', '1.000'), line('B', '2,5')], [line('A', 1000), line('B', 2.5)]).matched).toBe(
      true,
    );
  });

  it('lists a warning and still matches', () => {
    expect(field(1, 2, { severity: 'warn' })).toMatchObject({
      matched: true,
      differences: [{ severity: 'warn' }],
    });
  });

  it('takes a difference of exactly the tolerance, and not a cent more', () => {
    const cents = fc.integer({ min: 0, max: 1e11 });
    fc.assert(
      fc.property(cents, cents, (base, gap) => {
        const rule = within('absolute', gap / 100);
        expect(field((base + gap) / 100, base / 100, rule).matched).toBe(true);
        expect(field((base + gap + 1) / 100, base / 100, rule).matched).toBe(false);
      }),
    );
  });
});

describe('lines', () => {
  it('pairs in any order and spelling, across differently named fields, past empty rows', () => {
    const b = [{ item: 'b 2', Menge: '3' }, { item: '', Menge: null }, null, { item: 'a1', Menge: 1 }];
    const result = lines([line('A-1', 1), line('B-2', 3)], b, {
      matchOn: { a: 'sku', b: 'item' },
      fields: [{ a: 'quantity', b: 'Menge' }],
    });
    expect(result).toMatchObject({ matched: true, pairs: [{ key: 'A-1', b: [b[3]] }, { key: 'B-2' }] });
  });

  it('adds up repeats in decimal, and compares the price of each', () => {
    const a = [line('A', 0.1, { price: 10 }), line('A', 0.2, { price: 12 })];
    const config = { fields: [{ a: 'quantity' }, { a: 'price' }] };
    const b = [line('A', 0.3, { price: 10 })];
    expect(lines(a, b, config).differences).toMatchObject([{ path: 'lines[1].price', a: 12, b: 10 }]);
    expect(lines(b, a, config).differences).toMatchObject([{ a: 10, b: 12 }]);
    expect(lines(a, a.toReversed(), config).matched).toBe(true);
  });

  it('does not count an unreadable quantity as nothing', () => {
    expect(messages(lines([line('A', 5), line('A', null)], [line('A', 5)]))).toEqual([
      'quantity of "A" cannot be added up: lines[1].quantity on side a is missing.',
    ]);
    expect(lines([line('A', 5)], [line('A', 5)], { less: [line('A', 'some')] }).matched).toBe(false);
  });

  it('pairs by description only where a key is missing, and only if that names one item', () => {
    const item = (sku, description) => line(sku, 1, { description });
    expect(lines([item(null, 'HEX BOLT, M8')], [item('A', 'Hex bolt M8')]).matched).toBe(true);
    expect(lines([item(null, 'Bolt')], [item(null, 'bolt')]).matched).toBe(true);
    expect(lines([item('B', 'Bolt')], [item('A', 'Bolt')]).pairs).toEqual([]);
    expect(lines([item(null, 'Screw 1.5 mm')], [item(null, 'Screw 15 mm')]).pairs).toEqual([]);
    expect(lines([item(null, null)], [item(null, null)]).pairs).toEqual([]);
    expect(messages(lines([item(null, 'Bolt')], [item('A', 'Bolt'), item('B', 'Bolt')]))[0]).toMatch(
      /fits several/,
    );
  });

  it("treats each side's unpaired lines as told", () => {
    const [a, b] = [[line('A', 1)], [line('B', 2)]];
    expect(lines(a, b).differences).toMatchObject([
      {
        path: 'lines[0]',
        a: a[0],
        b: null,
        message: 'A line on side a has no partner: "A" is not on side b.',
      },
      { a: null, b: b[0], severity: 'block' },
    ]);
    expect(lines(a, b, { unpaired: { a: 'warn', b: 'ignore' } })).toMatchObject({
      matched: true,
      differences: [{ a: a[0] }],
    });
  });

  it('takes earlier lines off side b, and wants no partner for what is used up', () => {
    const order = [line('A', 10), line('B', 5)];
    const less = [[line('A', 4), line('FREIGHT', 1)], [line('B', 5)]];
    expect(lines([line('A', 6)], order, { less }).matched).toBe(true);
    expect(lines([line('A', 7)], order, { less }).differences).toMatchObject([{ a: 7, b: 6 }]);
    expect(lines([line('A', 6)], order, { less: [line('A', 4), line('B', 1)] }).matched).toBe(false);
  });

  it('blocks when what is to be taken off is not lines', () => {
    const same = [line('A', 1)];
    expect(messages(lines(same, same, { less: [{ lines: same }] }))[0]).toMatch(
      /less\[0\] cannot be taken off/,
    );
    expect(messages(lines(same, same, { less: 3 }))).toEqual([
      'There is a number at less, where a list of lines is needed.',
    ]);
  });

  it('does not pass a side with no lines because the other side is ignored', () => {
    expect(messages(lines([], [line('A', 1)], { unpaired: { b: 'ignore' } }))).toEqual([
      'Side a has no lines to compare.',
    ]);
  });

  it('matches however the lines of a side are split and shuffled', () => {
    const parts = fc.array(fc.tuple(fc.constantFrom('A', 'B', 'C'), fc.integer({ min: -999, max: 99_999 })), {
      minLength: 1,
    });
    fc.assert(
      fc.property(parts, (all) => {
        const totals = new Map();
        for (const [sku, cents] of all) totals.set(sku, (totals.get(sku) ?? 0) + cents);
        const toLines = (some) => [...some].map(([sku, cents]) => line(sku, cents / 100));
        expect(lines(toLines(all), toLines(totals).reverse()).differences).toEqual([]);
        expect(lines(toLines([...all, [all[0][0], 1]]), toLines(totals)).differences).toHaveLength(1);
      }),
    );
  });

  it('judges repeats as trying every pair would', () => {
    const prices = fc.array(fc.integer({ min: -20, max: 40 }), { minLength: 1, maxLength: 5 });
    const rules = fc.record({
      compare: fc.constantFrom('absolute', 'percent', 'atMost'),
      tolerance: fc.nat(30),
    });
    fc.assert(
      fc.property(prices, prices, rules, (a, b, rule) => {
        const agree = (x, y) => field(x, y, rule).matched;
        const expected =
          a.every((x) => b.some((y) => agree(x, y))) && b.every((y) => a.some((x) => agree(x, y)));
        const toLines = (some) => some.map((price) => ({ sku: 'A', price }));
        expect(lines(toLines(a), toLines(b), { fields: [{ a: 'price', ...rule }] }).matched).toBe(expected);
      }),
    );
  });

  it('gives a verdict for lines of any shape', () => {
    const anyLines = fc.oneof(
      fc.jsonValue(),
      fc.array(
        fc.record({
          sku: fc.constantFrom('A', null, 1),
          quantity: fc.jsonValue({ maxDepth: 1 }).filter((value) => !(Math.abs(value) > 1e300)),
        }),
      ),
    );
    fc.assert(
      fc.property(anyLines, anyLines, anyLines, (a, b, less) => {
        const { matched, differences } = lines(a, b, { less });
        expect(matched).toBe(differences.length === 0);
        if (!Array.isArray(a) || !Array.isArray(b)) expect(matched).toBe(false);
        expect(messages({ differences }).join()).not.toMatch(/undefined|\[object/);
      }),
    );
  });
});
