import { describe, expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import { extract } from '../extract.js';

const read = (text) => extract(typed(`Alder Metal Ltd\n\n${text}`), { schema: 'invoice' });
const FACTS = 'Invoice number: HF-1001\nInvoice date: 14 March 2026\n\nTotal due      £300.00';
const LIST = `Invoice number     Invoice date      Amount
HF-1001            14/03/2026        300.00
HF-1002            18/03/2026        120.00
Total due                           £420.00`;

describe('a demand for payment that is not titled as one', () => {
  it.each([
    ['statement', `Account summary\n\n${LIST}`],
    ['reminder', `Overdue invoice\n\n${FACTS}`],
    ['reminder', `We have not yet received your payment of the sum below.\n\n${FACTS}`],
    ['reminder', `Leider konnten wir noch keinen Zahlungseingang feststellen.\n\n${FACTS}`],
  ])('is a %s, whose number and total need a look', (documentType, text) => {
    const { data, fields } = read(text);
    expect(data.documentType).toBe(documentType);
    expect([fields.invoiceNumber.verified, fields.total.verified]).toEqual([false, false]);
  });

  it.each([
    'If we have not received payment within 30 days, interest is charged.',
    'Toute facture qui reste impayée porte intérêt.',
  ])('is not seen in the terms "%s"', (terms) => {
    const { data, fields } = read(`${FACTS}\n\n${terms}`);
    expect([data.documentType, fields.invoiceNumber.verified]).toEqual(['invoice', true]);
  });

  it('is not seen in an invoice that also lists earlier ones', () => {
    expect(read(`Invoice\n\n${FACTS}\n\n\n${LIST}`).data.documentType).toBe('invoice');
  });
});
