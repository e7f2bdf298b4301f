import { describe, expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import type { JsonObject } from '../../core/json.js';
import { extract } from '../extract.js';
import { DocumentText } from '../text/document.js';
import { Locator } from '../text/locator.js';
import { verify } from './verify.js';

const DOCUMENT = typed(`Invoice number: RE-4711      3. März 2023
Job 9920
<page>
Wire        2      500,00    1.000,00
Rod         2       17,25       34,50
Alpha                        1.034,50
Beta                           200,00
Gamma                        1.234,50`);

const locator = new Locator(new DocumentText(DOCUMENT.pages, undefined));
const check = (data: JsonObject) => verify(locator, extract(DOCUMENT, { schema: 'invoice' }), data);

describe('Locator', () => {
  it.each([
    [1234.5, 2],
    ['2023-03-03', 1],
    ['re 4711', 1],
  ])('finds %s however it is printed', (value, page) => {
    expect(locator.find(value)[0]?.[0]?.line.page.number).toBe(page);
  });

  it.each([234.5, '471', '', null, true])('does not find %s in part of something else', (value) => {
    expect(locator.find(value)).toEqual([]);
  });
});

describe('verify', () => {
  it('trusts what the built-in reader verifies too, and says when it disagrees', () => {
    expect(check({ invoiceNumber: 'RE-4711' }).invoiceNumber?.verified).toBe(true);
    expect(check({ invoiceNumber: '9920' }).invoiceNumber?.reason).toContain('RE-4711');
  });

  it('trusts printed amounts that add up', () => {
    const fields = check({ subtotal: 1034.5, tax: 200, total: 1234.5 });
    expect(Object.values(fields).map(({ verified, page }) => [verified, page])).toEqual(
      Array(3).fill([true, 2]),
    );
  });

  it('does not trust a sum with an invented part, or a value that is merely on the page', () => {
    const fields = check({ subtotal: 1000, tax: 234.5, total: 1234.5, poNumber: '9920', dueDate: null });
    expect(Object.values(fields).some(({ verified }) => verified)).toBe(false);
    expect([fields.tax?.box, fields.poNumber?.page]).toEqual([null, 1]);
  });

  it('does not trust signs or a spelling that the page does not have', () => {
    const fields = check({ subtotal: -1034.5, tax: -200, total: -1234.5, invoiceNumber: 'RE 47.11' });
    expect(Object.values(fields).map(({ verified }) => verified)).toEqual(Array(4).fill(false));
  });

  it('doubts the lines when a row is left out, although the rest is right', () => {
    const lines = [{ description: 'Wire', quantity: 2, unitPrice: 500, amount: 1000 }];
    const fields = check({ subtotal: 1034.5, lines });
    expect(fields['lines[0].amount']).toMatchObject({
      verified: false,
      reason: expect.stringMatching(/add up/),
    });
    expect(fields.lines?.reason).toBe('The model gave 1 of these, and the built-in reader found 2.');
  });

  it("does not trust the buyer's own account for its checksum", () => {
    const debit = typed('The amount will be debited from your account IBAN DE89 3704 0044 0532 0130 00.');
    const fields = verify(
      new Locator(new DocumentText(debit.pages, undefined)),
      extract(debit, { schema: 'invoice' }),
      {
        bankAccounts: [{ iban: 'DE89370400440532013000' }],
      },
    );
    expect(fields['bankAccounts[0].iban']).toMatchObject({ verified: false, page: 1 });
  });

  it("looks for each line's figures in that line", () => {
    const line = (description: string, unitPrice: number) => ({
      description,
      quantity: 2,
      unitPrice,
      amount: 2 * unitPrice,
    });
    const fields = check({ lines: [line('Wire', 500), line('Rod', 17.25)] });
    expect(fields['lines[1].quantity']?.box?.[1]).toBe(fields['lines[1].description']?.box?.[1]);
    expect(fields['lines[1].quantity']?.verified).toBe(true);
  });
});

it("does not verify a reminder's sums, which would have its invoice paid twice", () => {
  const reminder = typed('Payment reminder\n\nSubtotal   100.00\nVAT         20.00\nTotal      120.00');
  const own = extract(reminder, { schema: 'invoice' });
  const answer = { documentType: 'invoice', subtotal: 100, tax: 20, total: 120 };
  const fields = verify(new Locator(new DocumentText(reminder.pages, undefined)), own, answer);
  expect(fields.total).toMatchObject({ verified: false, reason: expect.stringContaining('reminder') });
});
