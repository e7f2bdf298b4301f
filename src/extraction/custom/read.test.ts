import { describe, expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import type { JsonObject } from '../../core/json.js';
import { extract } from '../extract.js';

const DOCUMENT = typed(`Alder Metal Ltd                       Invoice number: 4711
1 Mill Road, Leeds LS1 5AB            Contract no.: C-88 Project: North Wing
                                      Kostenstelle    4400
Inspected on                          Insured: yes
14 March 2023                         Gross weight    1,204.5 kg
Container: MSKU100   Container: MSKU200

Description      Batch     Qty     Price    Amount
Wire             B-17        2     50.00    100.00
Rod              B-18        1     20.00     20.00
Total                                       120.00


Meter      Previous     Current
Hall            100         180
Yard             40          45`);

const read = (properties: JsonObject) => extract(DOCUMENT, { schema: { type: 'object', properties } });
const text = { type: 'string' };
const number = { type: 'number' };
const listOf = (properties: JsonObject) => ({ type: 'array', items: { type: 'object', properties } });

describe('a custom schema', () => {
  it('goes by names, titles and labels, and gives each value its type', () => {
    const { data, fields } = read({
      contractNumber: text,
      project: text,
      centre: { type: 'integer', labels: ['Cost centre', 'Kostenstelle'] },
      checked: { type: 'string', format: 'date', title: 'Inspected on' },
      insured: { type: 'boolean' },
      gross_weight: number,
      vessel: text,
    });
    expect(data).toEqual({
      contractNumber: 'C-88',
      project: 'North Wing',
      centre: 4400,
      checked: '2023-03-14',
      insured: true,
      gross_weight: 1204.5,
      vessel: null,
    });
    expect([fields.centre?.verified, fields.vessel?.verified]).toEqual([true, false]);
  });

  it("gets the presets' fields under other names, also in nested objects", () => {
    const { data } = read({
      invoice_no: text,
      supplier: text,
      total: number,
      vendor: { type: 'object', properties: { name: text } },
    });
    expect(data).toEqual({
      invoice_no: '4711',
      supplier: 'Alder Metal Ltd',
      total: 120,
      vendor: { name: 'Alder Metal Ltd' },
    });
  });

  it('fills each list from the table whose headings fit it', () => {
    const { data } = read({
      items: listOf({ name: text, batch: text, qty: number, price: number }),
      readings: listOf({ meter: text, now: { ...number, labels: ['Current'] } }),
      crew: listOf({ sailor: text, rank: text }),
      containers: { type: 'array', items: text, labels: ['Container'] },
    });
    expect(data).toEqual({
      items: [
        { name: 'Wire', batch: 'B-17', qty: 2, price: 50 },
        { name: 'Rod', batch: 'B-18', qty: 1, price: 20 },
      ],
      readings: [
        { meter: 'Hall', now: 180 },
        { meter: 'Yard', now: 45 },
      ],
      crew: [],
      containers: ['MSKU100', 'MSKU200'],
    });
  });

  it('takes only a listed option for an enum', () => {
    expect(read({ project: { enum: ['north wing', 'south wing'] } }).data.project).toBe('north wing');
    expect(read({ project: { enum: ['south wing'] } }).data.project).toBeNull();
  });

  it("doubts a value that breaks its own property's rules", () => {
    const { fields } = read({
      contractNumber: { ...text, pattern: '^K-' },
      total: { ...number, maximum: 100 },
      project: { ...text, minLength: 3 },
    });
    expect(Object.values(fields).map(({ verified }) => verified)).toEqual([false, false, true]);
    expect(fields.total?.reason).toContain('100');
  });

  it("does not give one party's or one event's value for another's", () => {
    const invoice = typed(
      'Alder Ltd\n1 Mill Road\nLeeds LS1 5AB\n\nInvoice number: 4711\nDate: 3 March 2026\n\nBill to:\nBirch Ltd\n7 Park Lane',
    );
    const group = (properties: JsonObject) => ({ type: 'object', properties });
    const schema = group({
      vendor: group({ address: text }),
      customer: group({ name: text, address: text }),
      order: group({ number: text, date: { format: 'date' } }),
      head: group({ invoiceNumber: text }),
    });
    const { data, fields } = extract(invoice, { schema });
    expect(data).toMatchObject({
      vendor: { address: expect.stringContaining('1 Mill Road') },
      customer: { name: 'Birch Ltd', address: null },
      order: { number: null },
    });
    expect([fields['order.date']?.verified, fields['head.invoiceNumber']?.verified]).toEqual([false, true]);
  });

  it('doubts a column that is one of several with such a heading', () => {
    const table = typed(
      'Meter      Old reading     New reading\nHall               100             180\nYard                40              45',
    );
    const { fields } = extract(table, {
      schema: { properties: { rows: listOf({ meter: text, reading: number }) } },
    });
    expect([fields['rows[0].meter']?.verified, fields['rows[0].reading']?.verified]).toEqual([true, false]);
  });

  it('gives no empty entries for a list whose members are not named', () => {
    expect(read({ lines: { type: 'array' } }).data.lines).toEqual([]);
  });

  it('treats names such as __proto__ as any other', () => {
    const { data } = read(JSON.parse('{"__proto__": {"type": "string"}, "constructor": {"type": "string"}}'));
    expect(JSON.stringify(data)).toBe('{"__proto__":null,"constructor":null}');
  });
});

it('extra fields join those of a preset', () => {
  const { data } = extract(DOCUMENT, { schema: 'invoice', extraFields: { project: text } });
  expect(data).toMatchObject({ invoiceNumber: '4711', total: 120, project: 'North Wing' });
});

it("an invoice's own date is not that of its order", () => {
  const invoice = typed('Invoice\nInvoice date: 3 March 2026\nOrder date: 9 February 2026');
  const extraFields = { orderDate: { type: 'string', format: 'date' } };
  expect(extract(invoice, { schema: 'invoice', extraFields }).data.orderDate).toBe('2026-02-09');
});

describe('a labelled value', () => {
  const resultIn = (printed, property) => {
    const { data, fields } = extract(typed(printed), {
      schema: { type: 'object', properties: { result: property } },
    });
    return [data.result, fields.result.verified];
  };

  it.each([
    [
      'Result:      Valve leaks and must be\n             replaced\nSite:        Hall',
      'Valve leaks and must be replaced',
    ],
    ['Result: Valve leaks and must\nbe replaced\nSite: Hall', 'Valve leaks and must be replaced'],
    ['Result: Good\nplease keep this copy safe', 'Good'],
    ['Result      Good\nSite        Hall', 'Good'],
  ])('goes on over its own lines and no others: %j', (printed, whole) => {
    expect(resultIn(printed, text)).toEqual([whole, true]);
  });

  it('is not verified with a line under it that did not have to wrap', () => {
    expect(resultIn('Result: Good\n        Signed by Jo Doe', text)[1]).toBe(false);
  });

  it.each(['< 5', '18 - 22'])('is not verified as one number when it is %s', (printed) => {
    expect(resultIn(`Result: ${printed}`, number)[1]).toBe(false);
  });

  it.each([
    ['☐ Yes ☒ No', false],
    ['Yes ☒ No ☐', true],
    ['☐ Yes ☐ No', null],
  ])('is the ticked option of %s', (printed, answer) => {
    expect(resultIn(`Result: ${printed}`, { type: 'boolean' })[0]).toBe(answer);
  });
});
