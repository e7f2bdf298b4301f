import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DEFAULT_THRESHOLD, nameScorer } from './likeness.js';
import { findMatch } from './match.js';

const byName = (name, names, threshold = DEFAULT_THRESHOLD) =>
  findMatch(name, names, [{ a: [], b: [], compare: 'name' }], threshold);
const answer = ({ outcome, near }) => (outcome === 'matched' ? near[0].record : outcome);

describe('names', () => {
  it.each([
    ['CONTOSO LTD.', 'Contoso Limited'],
    ['Contoso', 'Contoso, Inc.'],
    ['Müller & Söhne G.m.b.H.', 'MUELLER UND SOEHNE GMBH'],
    ['Müller GmbH & Co. KG', 'Muller GmbH + Co KG'],
    ['SARL Café Crème', 'Cafe Creme S.à r.l.'],
    ['The Smith and Sons Co., Ltd.', 'Smith & Sons Ltd'],
    ['Łódź Meble Sp. z o.o.', 'Lodz Meble'],
    ['North-Wind Traders', 'Northwind Traders'],
    ['Smith, John', 'John Smith'],
    ['株式会社山田', '株式会社 山田'],
    ['AG', 'ag'],
  ])('%s is %s', (name, record) => {
    expect(answer(byName(name, ['Fabrikam Ltd', record]))).toBe(record);
  });

  it.each([
    ['Contoso', ['Contoso Ltd', 'Contoso GmbH'], 'ambiguous'],
    ['Contoso Ltd', ['Contoso GmbH', 'Contoso Ltd', 'Contoso'], 'Contoso Ltd'],
    ['Contoso Ltd', ['Contoso GmbH'], 'ambiguous'],
    ['Contoso Ltd', ['Contoso Ltd', 'CONTOSO LIMITED'], 'ambiguous'],
    ['Contoso', ['Contoso Pharmaceuticals'], 'ambiguous'],
    ['Meier Bauunternehmen GmbH', ['Meyer Bauunternehmen GmbH'], 'ambiguous'],
    ['Northwind Traders East', ['Northwind Traders West'], 'ambiguous'],
    ['Alpha Logistics', ['Gamma Logistics'], 'none'],
    ['Acme Ltd', ['Zenith Ltd'], 'none'],
    ['---', ['...'], 'none'],
    ['', [''], 'none'],
  ])('%s among %j is %s', (name, names, expected) => {
    expect(answer(byName(name, names))).toBe(expected);
  });

  it('lets a typing error by at a lower threshold, but not another number or a close rival', () => {
    expect(answer(byName('Contoso Suply', ['Contoso Supply'], 0.8))).toBe('Contoso Supply');
    expect(answer(byName('Harbour Property Fund 2', ['Harbour Property Fund 3'], 0.8))).toBe('ambiguous');
    expect(answer(byName('Contoso Suply', ['Contoso Supply', 'Contoso Supla'], 0.8))).toBe('ambiguous');
  });

  it('scores as the manual says', () => {
    const manual = fs.readFileSync(new URL('../../docs/matching.md', import.meta.url), 'utf8');
    const rows = [...manual.matchAll(/^\| `(.+?)`[^|]*\| ([\d.]+) +\|$/gm)];
    expect(rows).toHaveLength(5);
    for (const [, name, score] of rows) expect(nameScorer('Contoso Supply Ltd')(name)).toBe(Number(score));
  });

  it('answers the same in any order of the list', () => {
    const name = fc
      .tuple(
        fc.constantFrom('Contoso', 'Contosa', 'Contoso Supply', 'Acme'),
        fc.constantFrom('', ' Ltd', ' GmbH'),
      )
      .map((parts) => parts.join(''));
    fc.assert(
      fc.property(name, fc.array(name), (wanted, names) => {
        expect(answer(byName(wanted, names.toReversed(), 0.75))).toBe(answer(byName(wanted, names, 0.75)));
      }),
    );
  });
});

describe('several rules', () => {
  const RULES = [
    { a: ['taxId'], b: ['taxId'], compare: 'exact' },
    { a: ['name'], b: ['names'], compare: 'name' },
  ];
  const VENDORS = [
    { id: 1, names: ['Contoso Ltd', 'Contoso Trading'], taxId: 'GB 123 456' },
    { id: 2, names: 'Contoso Ltd', taxId: 'GB999' },
    { id: 3, names: 'Fabrikam' },
    null,
  ];

  it.each([
    [{ name: 'Contoso Ltd', taxId: 'gb123456' }, 'matched', 1],
    [{ name: null, taxId: 'GB-999' }, 'matched', 2],
    [{ name: 'Contoso Trading' }, 'matched', 1],
    [{ name: 'Fabrikam Inc', taxId: 'US1' }, 'matched', 3],
    [{ name: 'Contoso Ltd' }, 'ambiguous', 1],
    [{ name: 'Contoso Trading', taxId: 'GB777' }, 'ambiguous', 1],
    [{ name: 'Fabrikam', taxId: 'GB999' }, 'ambiguous', 2],
    [{ name: 'Tailspin', taxId: 'GB777' }, 'none', undefined],
    [{}, 'none', undefined],
  ])('%j is %s', (value, expected, first) => {
    const { outcome, near } = findMatch(value, VENDORS, RULES, DEFAULT_THRESHOLD);
    expect([outcome, near[0]?.record.id]).toEqual([expected, first]);
  });
});
