import { describe, expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import { extract } from '../extract.js';
import { leavesDoubt } from './doubts.js';
import { joinAnswers } from './join.js';
import { settle } from './settle.js';

const INVOICE = typed(`Invoice number: RE-4711
Job 9920

Description          Quantity    Unit price      Amount
Copper wire for             2        500.00     1000.00
the north hall
Rod                         2         17.25       34.50

Subtotal                                        1034.50
VAT                                              200.00
Total                                           1234.50`);

function settled(answer, { isSecondOpinion = false, sawPictures = false, lessons = [] } = {}) {
  const request = { schema: 'invoice', lessons };
  return settle(INVOICE, request, { answer, own: extract(INVOICE, request), isSecondOpinion, sawPictures });
}

describe("a model's answer", () => {
  it.each([false, true])('loses what is not on a page of text (pictures: %s), and says so', (sawPictures) => {
    const lines = [
      { description: 'Rod', amount: 34.5 },
      { description: 'Gold', amount: 77 },
    ];
    const { data, fields } = settled({ poNumber: 'PO-1', lines }, { sawPictures });
    expect(data).toMatchObject({ poNumber: null, lines: [lines[0]] });
    expect(fields.poNumber).toMatchObject({ verified: false, reason: expect.stringContaining('"PO-1"') });
    expect(fields.lines.verified).toBe(false);
  });

  it('keeps wrapped text and judgements, which stand nowhere in one piece', () => {
    const answer = {
      currency: 'EUR',
      documentType: 'reminder',
      lines: [{ description: 'wire for the north hall' }],
    };
    const { data, fields } = settled(answer);
    expect(data).toMatchObject(answer);
    expect([fields.currency.verified, fields.documentType.verified]).toEqual([false, false]);
  });

  it('as a second opinion fills gaps, and overrules nothing that is verified', () => {
    const answer = { invoiceNumber: '9920', poNumber: '9920', total: 200, lines: [{ description: 'Rod' }] };
    const { data, fields } = settled(answer, { isSecondOpinion: true });
    expect(data).toMatchObject({ invoiceNumber: 'RE-4711', poNumber: '9920', total: 1234.5, tax: 200 });
    expect(data.lines).toHaveLength(2);
    expect([fields.total.verified, fields.poNumber.verified]).toEqual([true, false]);
  });

  it('fills a field whose lesson found nothing', () => {
    const lessons = [{ kind: 'shape', path: 'poNumber', shape: 'PO-9', description: '' }];
    expect(settled({ poNumber: '9920' }, { isSecondOpinion: true, lessons }).data.poNumber).toBe('9920');
  });

  it('does not bring back what a reviewer took out', () => {
    const lessons = [{ kind: 'ignore', path: 'poNumber', label: 'Job', description: '' }];
    expect(settled({ poNumber: '9920' }, { isSecondOpinion: true, lessons }).data.poNumber).toBeNull();
  });
});

it('a missing field is a doubt only if the document should have it', () => {
  const lacking = (name, source = 'builtin') => ({
    data: { [name]: null },
    fields: { [name]: { verified: false } },
    source,
  });
  const invoice = { schema: 'invoice' };
  expect(leavesDoubt(lacking('dueDate'), invoice)).toBe(false);
  expect(leavesDoubt(lacking('total'), invoice)).toBe(true);
  expect(leavesDoubt(lacking('total', 'xml'), invoice)).toBe(false);
  expect(leavesDoubt(lacking('port', 'xml'), { ...invoice, extraFields: { port: {} } })).toBe(true);
  expect(leavesDoubt({ ...lacking('dueDate'), data: { dueDate: '2026-01-02' } }, invoice)).toBe(true);
});

it("parts join into the first part's names, the last part's sums and every row", () => {
  const [row, account] = [{ amount: 5 }, { iban: 'X' }];
  const part = (invoiceNumber, total) => ({ invoiceNumber, total, lines: [row], bankAccounts: [account] });
  expect(
    [part('A', 5), part('B', 10), { total: null, lines: null }].reduce((a, b) => joinAnswers(a, b)),
  ).toEqual({
    ...part('A', 10),
    lines: [row, row],
  });
});
