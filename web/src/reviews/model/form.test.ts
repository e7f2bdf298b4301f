import { describe, expect, test } from 'vitest';
import { originsOf } from './edit.js';
import { firstToCheck, formOf } from './form.js';
import { causesOf, messagesOf } from './summary.js';
import { otherProduct, sumsOf } from './sums.js';
import { readPick } from './words.js';

const PENDING = {
  status: 'pending',
  refusal: null,
  reasons: [],
  evidence: {},
  evidenceAt: '',
  editable: null,
  fields: [],
};
const formFor = (data, given = {}, edited = data) => formOf({ ...PENDING, data, ...given }, edited);
const ids = (slots) => slots.map(({ id }) => id);

test("the queue gives a condition's own message, and never its source", () => {
  const review = (message) => ({ ...PENDING, reasons: [{ kind: 'condition', message }] });
  const [worded, bare] = [review('Possible duplicate.'), review('This holds: payload.total > 5')];
  expect([messagesOf(worded), causesOf(worded)]).toEqual([['Possible duplicate.'], []]);
  expect([messagesOf(bare), causesOf(bare)]).toMatchObject([[], [{ text: 'Meets a rule' }]]);
});

describe('the form', () => {
  test.each([
    ['text', ['']],
    [
      [1, 2],
      ['[0]', '[1]'],
    ],
    [{ 'a.b': { c: null } }, ['["a.b"].c']],
    [{ slips: [{ n: 1, lines: [{ q: 2 }] }] }, ['slips[0].n', 'slips[0].lines[0].q']],
    [{ rows: [{ a: 1 }, { b: { c: 2 } }] }, ['rows[0].a', 'rows[0].b.c', 'rows[1].a', 'rows[1].b.c']],
  ])('has a place for every value of %j', (data, expected) => {
    expect(ids(formFor(data).slots)).toEqual(expected);
  });

  test('puts a doubt first, on the document that was read and not on its order', () => {
    const reasons = [{ kind: 'unverified', path: 'total', message: 'Smudged.' }];
    const form = formFor(
      { order: { total: 1 }, invoice: { tax: 0, total: 2 } },
      { reasons, evidenceAt: 'invoice' },
    );
    expect(form.toCheck.fields).toMatchObject([
      { id: 'invoice.total', label: 'Total', doubts: ['Smudged.'] },
    ]);
    expect([ids(form.main.fields), ids(form.other.fields)]).toEqual([['invoice.tax'], ['order.total']]);
  });

  test('opens on a doubt or a gap, and not on a required field that is in order', () => {
    const fields = ['number', 'account'].map((path) => ({ path, required: true }));
    const reasons = [{ kind: 'unverified', path: 'total', message: 'Smudged.' }];
    const data = { number: 'A-1', account: null, total: 2 };
    expect(ids(formFor(data, { fields, reasons }).toCheck.fields)).toEqual(['total', 'number', 'account']);
    expect(firstToCheck(formFor(data, { fields, reasons })).id).toBe('total');
    expect(firstToCheck(formFor(data, { fields })).id).toBe('account');
  });

  test('names a choice after what is chosen', () => {
    const options = [{ value: '7', label: 'Parts' }];
    const fields = ['vendorId', 'lines[*].accountId'].map((path) => ({ path, options }));
    const { slots, toCheck } = formFor(
      { vendorId: '7', taxId: 'GB1', lines: [{ accountId: null }] },
      { fields },
    );
    expect(slots.map(({ label }) => label)).toEqual(['Vendor', 'Line 1, account', 'Tax ID']);
    expect(toCheck.tables[0].columns[0].label).toBe('Account');
  });

  test('keeps a row with its evidence when the one before it is removed', () => {
    const evidence = { 'lines[1].amount': { verified: true, page: 2 } };
    const { slots } = formFor(
      { lines: [{ amount: 1 }, { amount: 2 }] },
      { evidence },
      { lines: [{ amount: 2 }] },
    );
    expect(slots).toMatchObject([{ changed: false, evidence: { page: 2 } }]);
    expect(originsOf(['a', 'b'], ['a', 'x', 'b', 'y'])).toEqual([0, undefined, 1, undefined]);
  });

  test('offers an option that is an object as one choice', () => {
    const fields = [{ path: 'lines[*].to', options: [{ value: { id: 1, name: 'A' }, label: 'A' }] }];
    const { slots } = formFor({ lines: [{}, {}] }, { fields }, { lines: [{}, { to: { id: 1, name: 'A' } }] });
    expect(slots).toMatchObject([{ id: 'lines[0].to' }, { id: 'lines[1].to', fault: undefined }]);
  });
});

test.each([
  [{ lines: [{ amount: 0.1 }, { amount: 0.2 }], subtotal: 0.3, tax: 0.06, total: 0.36 }, [0, 0]],
  [{ lines: [{ amount: 10 }], charges: [{ amount: 5 }], subtotal: 15, tax: 3, total: 18 }, [0, 0]],
  [{ lines: [{ amount: 10 }], charges: [{ amount: 5 }], subtotal: 10, tax: 3, total: 18 }, [0, 0]],
  [{ lines: [{ amount: 12 }], linesIncludeTax: true, tax: 2, total: 12 }, [0]],
  [{ lines: [{ amount: 9 }], subtotal: 10, tax: 2, total: 11 }, [-1, 1]],
])('the sums of %j', (record, differences) => {
  expect(sumsOf(record).map(({ against }) => against.difference)).toEqual(differences);
});

test('a price may be for a hundred', () => {
  const line = { quantity: 250, unitPrice: 4.1, priceBaseQuantity: 100 };
  expect([otherProduct(line), otherProduct({ ...line, amount: 10.25 })]).toEqual([10.25, undefined]);
});

test.each([
  ['date', 'Datum: 3. März 2026', 2, '2026-03-03'],
  ['number', 'Summe 1 234,50 €', 2, 1234.5],
  ['date', 'On 03/04/2026', 1, '03/04/2026'],
  ['text', 'Order PO-7 of today', 1, 'PO-7'],
])('a click for a %s in "%s"', (kind, line, at, value) => {
  const words = line.split(' ').map((text, index) => ({ text, box: [index * 32, 0, index * 32 + 30, 10] }));
  expect(readPick(kind, { page: { words }, words: [words[at]] }, null).value).toBe(value);
});
