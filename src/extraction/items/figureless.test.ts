import { expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import { extract } from '../extract.js';

const slip = (rows) =>
  extract(typed(`Packing slip DN-1\n\nItem code     Description       Qty shipped\n${rows}`), {
    schema: 'packingSlip',
  });
const BOLTS = 'HB-10         Hex bolt                   80\nWS-20         Washer                    200';

it.each(['TL-5  ', 'RM 500'])('keeps %s, which has no quantity, as a line and not as a currency', (code) => {
  const { data, fields } = slip(`${BOLTS}\n${code}        Torque wrench`);
  expect(data.lines.map(({ sku, description, quantity }) => [sku, description, quantity])).toEqual([
    ['HB-10', 'Hex bolt', 80],
    ['WS-20', 'Washer', 200],
    [code.trim(), 'Torque wrench', null],
  ]);
  expect(fields.currency.verified).toBe(false);
});

it('takes a second code under every row for part of that row', () => {
  const { data } = slip(BOLTS.replace(/$/gm, '\nZZ-99         Zinc plated'));
  expect(data.lines.map(({ description }) => description)).toEqual([
    'Hex bolt Zinc plated',
    'Washer Zinc plated',
  ]);
});
