import { describe, expect, it } from 'vitest';
import { generate } from '../../../test/support/invoices/generate.js';
import { typed } from '../../../test/support/invoices/typed.js';
import { makePdf } from '../../../test/support/pdf.js';
import type { JsonObject } from '../../core/json.js';
import { readPdf } from '../../documents/pdf/read.js';
import { extract } from '../extract.js';
import type { ExtractRequest } from '../request.js';
import { learn } from './learn.js';
import { supplierKeys } from './supplier.js';

/** Corrects the first document, and reads the second with what that taught. */
function teach(
  first: string,
  changes: JsonObject,
  second: string,
  request: ExtractRequest = { schema: 'invoice' },
) {
  const before = extract(typed(first), request);
  const lessons = JSON.parse(JSON.stringify(learn(typed(first), before, { ...before.data, ...changes })));
  return { lessons, ...extract(typed(second), { ...request, lessons }) };
}

describe('a correction', () => {
  it('holds when the value has moved on the page', () => {
    const first = 'Invoice no. 17\nOur file      88-120\nTotal   $5.00';
    const second = 'Invoice no. 18\nTotal   $7.00\n\n\n                     Our file    88-377';
    const { data, fields, lessons } = teach(first, { poNumber: '88-120' }, second);
    expect([data.poNumber, fields.poNumber?.verified]).toEqual(['88-377', true]);
    expect(lessons).toMatchObject([{ path: 'poNumber', description: 'poNumber stands after "Our file".' }]);
  });

  it('finds a value under its label, a number, and a code inside a sentence', () => {
    const text = (day: string, share: string, job: string) =>
      `Settle before\n${day} May 2023\n\nTotal   $500.00\nYour share   $${share}\nAs agreed under job ${job} with you.`;
    const changes = { dueDate: '2023-05-20', total: 125, poNumber: '771' };
    expect(teach(text('20', '125.00', '771'), changes, text('28', '1,080.50', '802')).data).toMatchObject({
      dueDate: '2023-05-28',
      total: 1080.5,
      poNumber: '802',
    });
  });

  it('tells a label from a longer one that begins or ends alike', () => {
    const text = (a: string, b: string) => `Total share   $${a}\nShare   $${b}\nShare of others   $9.00`;
    expect(teach(text('50.00', '20.00'), { tax: 20 }, text('70.00', '30.00')).data.tax).toBe(30);
  });

  it('finds a code with no label by its form', () => {
    expect(
      teach('ZK-23/0017', { invoiceNumber: 'ZK-23/0017' }, 'Hello\n\n\n\n     ZK-24/0102').data.invoiceNumber,
    ).toBe('ZK-24/0102');
  });

  it('settles the order of day and month for all dates', () => {
    const second = 'Invoice date: 05/06/2023\nDue date: 07/08/2023';
    const { data, fields } = teach('Invoice date: 03/04/2023', { invoiceDate: '2023-03-04' }, second);
    expect([data.invoiceDate, data.dueDate, fields.invoiceDate?.verified]).toEqual([
      '2023-05-06',
      '2023-07-08',
      true,
    ]);
  });

  it('keeps a name that is only in the logo, and what "$" means, but not over a printed currency', () => {
    const changes = { vendorName: 'Alder', currency: 'CAD' };
    expect(teach('Total  $5.00', changes, 'Total  $7.00').data).toMatchObject(changes);
    const { data, fields } = teach('Total  $5.00', changes, 'Total  €7.00');
    expect([data.currency, fields.currency?.verified]).toEqual(['EUR', false]);
  });

  it('to null leaves that label alone from then on', () => {
    expect(teach('Order no. 5512', { poNumber: null }, 'Order no. 5513').data.poNumber).toBeNull();
    expect(teach('Order no. 5512', { poNumber: null }, 'Order no. 5513\nPO number: 88').data.poNumber).toBe(
      '88',
    );
  });

  it('never carries a typed-in number, date or amount to the next document', () => {
    const { lessons } = teach(
      'Hello there',
      { invoiceNumber: 'A-1', invoiceDate: '2023-01-01', total: 5 },
      'Hello again',
    );
    expect(lessons).toEqual([]);
  });

  it('asks for a look when its label is gone', () => {
    const { data, fields } = teach('PO number: 1\nOur file: 88', { poNumber: '88' }, 'PO number: 123');
    expect([data.poNumber, fields.poNumber?.verified]).toEqual(['123', false]);
  });

  it.each([
    ['Our file      VALUE       Terms:     Net 30', 'poNumber', '88-120'],
    ['Our file      VALUE       Clerk      Ann', 'poNumber', 'Spring'],
    ['Our file\nVALUE\nThank you', 'poNumber', '88-120'],
    ['Levy   VALUE      Deposit   40.00', 'tax', 3.25],
  ])('does not take the next thing for a value that is left blank in %j', (form, path, value) => {
    const filled = form.replace('VALUE', String(value));
    expect(teach(filled, { [path]: value }, filled).fields[path]?.verified).toBe(true);
    expect(teach(filled, { [path]: value }, form.replace(/VALUE\n?/, '')).data[path]).toBeNull();
  });

  it('asks for a look at words where it was taught a code', () => {
    const { fields } = teach('Our file:  88-120', { poNumber: '88-120' }, 'Our file:  to follow');
    expect(fields.poNumber?.verified).toBe(false);
  });

  it('of the lines picks another column', () => {
    const table = (code: string) =>
      `SKU     Yours    Description    Qty    Amount\nA-1     ${code}     Wire             2     10.00`;
    const lines = [{ sku: 'K-70', description: 'Wire', quantity: 2, amount: 10 }];
    expect(teach(table('K-70'), { lines }, table('K-91')).data.lines).toMatchObject([
      { sku: 'K-91', description: 'Wire' },
    ]);
  });

  it('teaches a custom field, with text of any length', () => {
    const request = { schema: 'invoice' as const, extraFields: { site: { type: 'string' } } };
    expect(
      teach('Works at: North Wing', { site: 'North Wing' }, 'Works at: Old Mill Yard', request).data.site,
    ).toBe('Old Mill Yard');
  });
});

describe('supplier keys', () => {
  const keysOf = async (seed: number, supplier: number, changes = {}) => {
    const content = await readPdf(await makePdf(generate(seed, { supplier }).pages));
    return supplierKeys(content, { ...extract(content, { schema: 'invoice' }).data, ...changes });
  };

  it("are shared by one supplier's documents, also after its name was corrected", async () => {
    const [first, second] = [await keysOf(1, 7, { vendorName: 'Another name' }), await keysOf(2, 7)];
    expect(first[0]).toMatch(/^tax:/);
    expect(first.slice(0, -1)).toEqual(second.slice(0, -1));
  });

  it("are not shared through the buyer's name or tax id", () => {
    const keys = (phone: string) => {
      const content = typed(
        `Tel: ${phone}\n\nQuill Books Ltd\n9 High Street\nBath BA1 5AQ\n\n\nVAT no. DE136695976\nTotal  £5.00`,
      );
      return supplierKeys(content, {});
    };
    expect(keys('0113 496 0001')).not.toEqual([]);
    expect(keys('0113 496 0001').filter((key) => keys('0161 496 0002').includes(key))).toEqual([]);
  });
});
