import { describe, expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import { makePdf } from '../../../test/support/pdf.js';
import { readPdf } from '../../documents/pdf/read.js';
import { extract } from '../extract.js';

const ITEMS = [
  ['Description', 'Qty', 'Price', 'Amount'],
  ['Oak shelf', '2', '30.00', '60.00'],
  ['Wall bracket', '4', '10.00', '40.00'],
];
const tableRow = ([name = '', ...cells]: string[]) =>
  name.padEnd(34) + cells.map((cell) => cell.padStart(12)).join('');

/** Two items that come to 100.00, and under them rows such as `Total|120.00`. */
function readTotals(rows: string) {
  const totals = rows.split('; ').map((row) => {
    const cells = row.split('|');
    return cells.map((cell, at) => cell.padStart(at === 0 ? 82 - 12 * cells.length : 12)).join('');
  });
  const text = ['Invoice 4471', '', ...ITEMS.map(tableRow), '', ...totals].join('\n');
  const { data, fields } = extract(typed(text), { schema: 'invoice' });
  return { data, fields, sums: [data.subtotal, data.tax, data.total] };
}

const TAXED = 'Subtotal|100.00; VAT 20%|20.00';

describe('the total', () => {
  it.each([
    ['a deposit', `${TAXED}; Total|120.00; Deposit|-50.00; Amount due|70.00`, [100, 20, 120]],
    ['an older debt', `${TAXED}; This invoice|120.00; Arrears|30.00; Total due|150.00`, [100, 20, 120]],
    ['a note on free shipping', `${TAXED}; Total|120.00; Shipping (over|$300.00)`, [100, 20, 120]],
    [
      'a larger total before rounding',
      'Subtotal|100.00; VAT|18.20; Total|118.20; Round off|0.20; Grand total|118.00',
      [100, 18.2, 118],
    ],
    [
      'a row of rates with no label',
      'VAT|10%|60.00|6.00; VAT|20%|40.00|8.00; |100.00|14.00|114.00',
      [100, 14, 114],
    ],
  ])('is verified beside %s', (_, rows, expected) => {
    const { sums, fields } = readTotals(rows);
    expect([sums, fields.total?.verified]).toEqual([expected, true]);
  });

  it.each([
    ['a card fee and a second total', `${TAXED}; Total|120.00; Card fee|3.00; Total charged|123.00`, 123],
    ['an untaxed item', `${TAXED}; Total incl. VAT|120.00; Not subject to VAT|25.00; Total|145.00`, 145],
    ['only a payment and the balance', 'Payment|30.00; Balance due|70.00', 100],
    ['a fee that no sum takes in', `${TAXED}; Total|120.00; Surcharge|3.00`, 120],
    ['an unknown addition', `${TAXED}; Total|120.00; Green levy|3.00; We collect|123.00`, 120],
    ['an unknown deduction after the tax', `${TAXED}; Together|120.00; Loyalty|-20.00; Total|100.00`, 120],
  ])('is not verified with %s', (_, rows, total) => {
    const { data, fields } = readTotals(rows);
    expect([data.total, fields.total?.verified]).toEqual([total, false]);
  });

  it.each([
    ['a tax with no known name', 'Summa|100.00; Arvonlisa|24.00; Total|124.00', [100, 24, 124]],
    [
      'a subtotal with no known name',
      'Wares|100.00; Lorry|15.00; GST|11.50; Total|126.50',
      [100, 11.5, 126.5],
    ],
    ['a tax named after its amount', 'Total|100.00; Including $16.67 in taxes', [83.33, 16.67, 100]],
    ['a tax in brackets after it', 'Total   100.00 € (incl. 16.67 € VAT)', [83.33, 16.67, 100]],
    ['two taxes in brackets', 'Total   100.00 (includes 5.45 VAT 10%, 6.67 VAT 20%)', [87.88, 12.12, 100]],
    ['shillings', 'Subtotal|Ksh100/=; VAT|Ksh16/=; Total|Ksh116/=', [100, 16, 116]],
    ['amounts in rand', 'Subtotal|R100.00; VAT|R15.00; Total|R115.00', [100, 15, 115]],
    [
      'a net that has no label',
      'Sum|100.00; Discount|10.00; |90.00; VAT 20%|18.00; Total|108.00',
      [90, 18, 108],
    ],
    [
      'tips that are suggested',
      `${TAXED}; Total|120.00; Tip $18.00 Total $138.00; Tip $20.00 Total $140.00`,
      [100, 20, 120],
    ],
    ['a count in its row', 'Subtotal|100.00; Freight|15.00; Total|6 pcs|115.00', [100, null, 115]],
    [
      'the gross of each rate, and nothing left to pay',
      'Turnover|100.00; Payments|-100.00; Balance|0.00; VAT|Net|Tax|Gross; 7%|56.07|3.93|60.00; 19%|33.61|6.39|40.00',
      [89.68, 10.32, 100],
    ],
  ])('is found with %s', (_, rows, expected) => {
    const { sums, data } = readTotals(rows);
    expect(sums).toEqual(expected);
    expect(data.lines).toMatchObject([{ amount: 60 }, { amount: 40 }]);
  });

  it('may have its label under it, in smaller type', async () => {
    const texts = [
      { text: '$480.00', x: 400, y: 100, size: 18 },
      { text: 'Total due', x: 400, y: 114, size: 9 },
      { text: 'A-7712', x: 60, y: 100, size: 18 },
      { text: 'Invoice number', x: 60, y: 114, size: 9 },
    ];
    const { data } = extract(await readPdf(await makePdf([{ texts }])), { schema: 'invoice' });
    expect([data.invoiceNumber, data.total]).toEqual(['A-7712', 480]);
  });
});

it('a subtotal that is not printed is worked out, and not verified', () => {
  const { data, fields } = readTotals('VAT 20%|20.00; Total|120.00');
  expect([data.subtotal, fields.subtotal]).toMatchObject([100, { verified: false, box: null }]);
});

it.each(['Total|100.00; VAT 20%|20.00', 'VAT|7.00; Total|150.00'])(
  'no subtotal is worked out where nothing shows that the total holds the tax: %s',
  (rows) => {
    expect(readTotals(rows).data.subtotal).toBeNull();
  },
);

it('a charge with an unknown name is no tax because it is 15% of the subtotal', () => {
  const { data, fields } = readTotals('Subtotal|100.00; Courier|15.00; Total|115.00');
  expect([data.tax, data.total, fields.subtotal?.verified]).toEqual([null, 115, false]);
});

it('a subtotal is not verified when the percentage after it could be a tax or a charge', () => {
  const { data, fields } = readTotals('Subtotal|100.00; Admin 10%|10.00; Total|110.00');
  expect([data.subtotal, fields.subtotal?.verified, fields.tax?.verified]).toEqual([100, false, false]);
});

it('a tax is not verified while a larger one is printed too', () => {
  const { data, fields } = readTotals('Subtotal|100.00; VAT 10%|10.00; Total|110.00; Total VAT|22.00');
  expect([data.tax, fields.tax?.verified]).toEqual([10, false]);
});

it('two columns of taxes are not verified as one when no rate or subtotal bears that out', () => {
  const { fields } = readTotals('|Fare|Taxes|VAT|Total; Totals|82.60|12.40|5.00|100.00');
  expect([fields.total?.verified, fields.tax?.verified]).toEqual([true, false]);
});

it('a rounded total is taken, although the rates add up to the one before', () => {
  const rates = 'GST|6%|60.00|3.60; GST|10%|30.20|3.02';
  const { data } = readTotals(
    `Total incl. GST|96.82; Rounding|-0.02; Total|96.80; Cash|100.00; Change|3.20; ${rates}`,
  );
  expect([data.tax, data.total]).toEqual([6.62, 96.8]);
});
