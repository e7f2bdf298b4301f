import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generate } from '../../test/support/invoices/generate.js';
import { typed } from '../../test/support/invoices/typed.js';
import { makePdf, type TextSpec } from '../../test/support/pdf.js';
import type { JsonObject } from '../core/json.js';
import type { Cell, Content } from '../documents/model.js';
import { parseContent } from '../documents/parse.js';
import { readPdf } from '../documents/pdf/read.js';
import { extract } from './extract.js';
import { schemaOf } from './presets.js';
import { type ExtractRequest, PRESET_NAMES } from './request.js';

const read = (text: string, request: Partial<ExtractRequest> = {}) =>
  extract(typed(text), { schema: 'invoice', ...request });
const readTexts = async (texts: TextSpec[]) =>
  extract(await readPdf(await makePdf([{ texts }])), { schema: 'invoice' });

function sheet(rows: Cell[][]): Content {
  const page = {
    number: 1,
    width: 0,
    height: 0,
    source: 'grid' as const,
    words: [],
    grid: { name: null, rows },
  };
  return { type: 'csv', pages: [page], xml: null };
}

describe('dates', () => {
  it.each(['en-US', 'en-GB', 'de-DE', undefined])('keep their one meaning in the locale %s', (locale) => {
    expect(read('Invoice date: 2023-12-06', { locale }).data.invoiceDate).toBe('2023-12-06');
    expect(read('Invoice date: 11/27/2017', { locale }).data.invoiceDate).toBe('2017-11-27');
  });

  it('are flagged when day and month could swap', () => {
    const { fields } = read('Invoice date: 03/04/2023');
    expect(fields.invoiceDate).toMatchObject({
      verified: false,
      reason: expect.stringContaining('ambiguous'),
    });
  });

  it.each([
    ['a locale', '', 'en-US', '2023-03-04'],
    ['another locale', '', 'en-GB', '2023-04-03'],
    ['another date, over the locale', 'Delivery date: 28/03/2023', 'en-US', '2023-04-03'],
    ['the terms', 'Terms: Net 30\nDue date: 04/03/2023', undefined, '2023-03-04'],
  ])('are settled by %s', (_, more, locale, expected) => {
    const { data, fields } = read(`Invoice date: 03/04/2023\n${more}`, { locale });
    expect([data.invoiceDate, fields.invoiceDate?.verified]).toEqual([expected, true]);
  });

  it('are null when they cannot be read, and are not worked out from the terms', () => {
    const { data } = read('Invoice date: 45/45/2023\nTerms: Net 30\nTotal  $5.00');
    expect(data).toMatchObject({ invoiceDate: null, dueDate: null });
  });
});

describe('amounts', () => {
  it.each([
    ['1.234,56', 1234.56],
    ['1,234.56', 1234.56],
    ["1'234.56", 1234.56],
    ['1 234,56 €', 1234.56],
    ['-950,00 €', -950],
    ['950,00-', -950],
    ['($950.00)', -950],
    ['€ 12,-', 12],
  ])('read %s', (printed, total) => {
    expect(read(`Invoice 7\nTotal   ${printed}`).data.total).toBe(total);
  });

  it('may use both marks on one document', () => {
    const { data } = read('Subtotal   1.000,00\nVAT 19%    190.00\nTotal      1,190.00');
    expect(data).toMatchObject({ subtotal: 1000, tax: 190, total: 1190 });
  });

  it('are flagged where the mark could part thousands or decimals, unless a locale says', () => {
    expect(read('Invoice total   € 1.234').fields.total?.reason).toContain('ambiguous');
    expect(read('Invoice total   € 1.234', { locale: 'de' })).toMatchObject({
      data: { total: 1234 },
      fields: { total: { verified: true } },
    });
  });

  it('are given as printed but not verified when they do not add up', () => {
    const { data, fields } = read('Subtotal   100.00\nVAT 20%     20.00\nTotal      130.00');
    expect(data).toMatchObject({ subtotal: 100, tax: 20, total: 130 });
    for (const name of ['subtotal', 'tax', 'total']) expect(fields[name]?.verified).toBe(false);
  });

  it('give both tax rates from the second page', () => {
    const { data } = read(`Description      Qty     Price    Amount
Wine               2     50.00    100.00
Bread             10      5.00     50.00
<page>
Subtotal                          150.00
VAT 19% on 100.00                  19.00
VAT 7% on 50.00                     3.50
Total                             172.50`);
    expect(data.tax).toBe(22.5);
    expect(data.taxes).toEqual([
      { rate: 19, base: 100, amount: 19 },
      { rate: 7, base: 50, amount: 3.5 },
    ]);
  });

  it.each([0, 85])('find the total when it moves by %i points, and say where it is', async (shift) => {
    const { data, fields } = await readTexts([
      { text: 'Invoice no. 77', x: 50, y: 60 },
      { text: 'Total', x: 300 + shift, y: 400 + shift },
      { text: '$119.00', x: 400 + shift, y: 400 + shift },
    ]);
    expect(data.total).toBe(119);
    expect(fields.total?.page).toBe(1);
    expect(fields.total?.box?.[0]).toBeCloseTo(400 + shift, 0);
  });
});

describe('what could be meant otherwise is not verified', () => {
  it.each([
    ['vendorName', 'a customer with its own mail address', 'Quarry, Inc.\npriya@quarry.io\n500 Pine St'],
    [
      'vendorName',
      'a company that is only paid',
      'Total   $5.00\n\n\n\n\n\n\n\n\n\n\nPayable to: Summit Funding, Inc.',
    ],
    ['vendorName', 'a web address', 'Total   $5.00\nwww.pinwheel.app'],
    ['buyerName', 'a port', 'To: Gothenburg'],
    ['currency', 'dollars between two countries', 'Toronto, Canada\nBoise, ID 83702\nTotal   $5.00'],
    ['invoiceNumber', 'the number of a payment', 'Transaction ID: 140229811'],
  ])('%s from %s', (name, _, text) => {
    const { data, fields } = read(text);
    expect(data[name]).not.toBeNull();
    expect(fields[name]?.verified).toBe(false);
  });
});

describe('the vendor', () => {
  const withFooter = (head: string, footer: string) => read(`${head}${'\n'.repeat(50)}${footer}`);

  it('may be named only in a notice on data protection', () => {
    const { data } = withFooter(
      'CONSTRUCCIONES ALBIA, S.A.\nCalle Ercilla, 14\n48009 BILBAO\nCIF: A48112233\n\nFactura 2024-31',
      'Sus datos son tratados por Suministros Ibéricos del Norte, S.L.\nInscrita en el Registro Mercantil',
    );
    expect(data.vendorName).toBe('Suministros Ibéricos del Norte, S.L.');
  });

  it('is the registered company, not the branch that sends the invoice', () => {
    const { data } = withFooter(
      'EU Kassel · Postfach 10 · 34001 Kassel\nInstallateur Voss GmbH\nHofweg 2\n34117 Kassel',
      'Elektro Union GmbH\nRingstraße 4, 30159 Hannover\nAmtsgericht Hannover HRB 4410',
    );
    expect(data.vendorName).toBe('Elektro Union GmbH');
  });

  it('is the recipient of a self-billed invoice, and is not verified', () => {
    const { data, fields } = read(
      'Grain Traders Ltd - 1 Silo Road - Hull HU1 2AB\nLindner Farm Ltd\n9 Mill Lane\nYork YO1 7HH\n\nSelf-billing invoice 88',
    );
    expect([data.vendorName, data.buyerName]).toEqual(['Lindner Farm Ltd', 'Grain Traders Ltd']);
    expect(fields.vendorName?.verified).toBe(false);
  });

  it('stays the issuer where a form says no to self-billing', () => {
    const { data } = read('Alder Metal Ltd\n1 Silo Road\n\nBill to:\nLindner Farm Ltd\n\nSelf-billing: No');
    expect(data.vendorName).toBe('Alder Metal Ltd');
  });

  it.each([
    [
      'a telephone number',
      'Lindner Farm Ltd\n9 Mill Lane\nYork YO1 7HH\nTel 01904 555123\n\nCustomer: Jane Doe',
    ],
    ['a mail address', 'Lindner Farm <office@lindnerfarm.com>\n\nYour invoice'],
  ])('is not verified by %s, which the recipient may have too', (_, head) => {
    expect(read(`${head}\n\nTotal   120.00`).fields.vendorName?.verified).toBe(false);
  });

  it('is verified by a telephone number when the recipient has an address of its own', () => {
    const head = 'Alder Metal Ltd\n1 Silo Road\nHull HU1 2AB\nTel 01482 555123';
    const { fields } = read(`${head}\n\nBill to:\nLindner Farm Ltd\n9 Mill Lane\nYork YO1 7HH`);
    expect(fields.vendorName?.verified).toBe(true);
  });

  it('is not the maker of the software', () => {
    const { data } = withFooter(
      'Coupra\n\nRemit to:\nBrightside Cleaning\n4 Lake St\nChicago, IL 60601',
      'Generated by Coupra Software Inc. www.coupra.com',
    );
    expect(data.vendorName).toBe('Brightside Cleaning');
  });

  it("is not verified when the letterhead is an agent's and a label names another", () => {
    const { fields } = read(
      'Morel Gestion SAS\n4 place Bellecour\n69002 Lyon\nwww.morel-gestion.fr\n\nMorel Gestion SAS - 4 place Bellecour - 69002 Lyon\n\nBailleur : Les Tilleuls',
    );
    expect(fields.vendorName?.verified).toBe(false);
  });
});

it('a label keeps the value beside it, although a heading stands close over it', async () => {
  const texts = [
    { text: 'Report 2291', x: 60, y: 100, size: 18 },
    { text: 'Inspector', x: 60, y: 114, size: 10 },
    { text: 'Jo Doe', x: 180, y: 114, size: 10 },
  ];
  const schema = { type: 'object', properties: { inspector: { type: 'string' } } };
  expect(extract(await readPdf(await makePdf([{ texts }])), { schema }).data.inspector).toBe('Jo Doe');
});

describe('a German compound', () => {
  it('is not the title when it names an earlier invoice', () => {
    expect(read('Ursprungsrechnung 3001\n\nRechnung\n\nSumme   120,00').data.invoiceNumber).toBeNull();
  });

  it('is no invoice when it is an estimate', () => {
    expect(read('Kostenberechnung\n\nSumme   120,00').data.documentType).toBe('other');
  });
});

it.each([
  ['Batch R100.50\n\nTotal   500.00', false],
  ['Total   R500.00', true],
  ['Credit note\n\nTotal   EUR-500', true],
])('a currency that could begin a code is verified only on the total: %j', (text, verified) => {
  expect(read(text).fields.currency?.verified).toBe(verified);
});

describe('line items', () => {
  it.each([
    ['12 Mill Lane rent', '14 Mill Lane rent'],
    ['1 March cleaning', '17 March cleaning'],
  ])('have no quantity in "%s"', (one, other) => {
    const { data } = read(
      `${one.padEnd(26)}500.00\n${other.padEnd(26)}600.00\n\n${'Total'.padEnd(24)}1,100.00`,
    );
    expect(data.lines).toMatchObject([{ quantity: null }, { quantity: null }]);
  });

  it('do not take a rate for the amount', () => {
    expect(read('Description: Consulting\nRate: 100.00\nTotal: 500.00').data.lines).toEqual([]);
  });

  it('may be called "Merchandise"', () => {
    const { data } = read(
      'Description      Amount\nMerchandise      500.00\nPrinting         100.00\n\nTotal            600.00',
    );
    expect(data.lines).toMatchObject([{ amount: 500 }, { amount: 100 }]);
  });

  it('keep all three lines of text when the figures are on the middle one', () => {
    const { data } = read(`Description             Qty     Price    Amount
Pump housing,
Cast iron,                2     50.00    100.00
With gasket
Drive shaft,
Hardened,                 1     30.00     30.00
Keyed
                        Total            130.00`);
    expect(data.lines).toMatchObject([
      { description: 'Pump housing, Cast iron, With gasket', quantity: 2, amount: 100 },
      { description: 'Drive shaft, Hardened, Keyed', quantity: 1, amount: 30 },
    ]);
  });

  it('go on over a page break, past a carried sum and repeated headings', () => {
    const headings = 'Description      Qty     Price    Amount';
    const rows = (count: number) =>
      Array.from({ length: count }, () => 'Bolt               2      1.25      2.50');
    const carried = 'Carried forward                    75.00';
    const ending = [
      'Net total                         105.00',
      'VAT 20%                            21.00',
      'Total                             126.00',
    ];
    const { data, fields } = read(
      [headings, ...rows(30), carried, '<page>', headings, carried, ...rows(12), ...ending].join('\n'),
    );
    expect(data.lines).toHaveLength(42);
    expect(data.subtotal).toBe(105);
    expect(fields['lines[41].amount']).toMatchObject({ verified: true, page: 2 });
  });

  it('are not verified when one is missing from the sum, or does not multiply out', () => {
    const { fields } = read(`Description      Qty     Price    Amount
Wine               3     50.00    100.00
Subtotal                          150.00
VAT 20%                            30.00
Total                             180.00`);
    expect(fields['lines[0].amount']?.reason).toContain('do not add up');
    expect(fields['lines[0].quantity']?.reason).toContain('Quantity times price');
  });

  it('give the quantity that a price is for', () => {
    const { data } = read(
      'Item      Qty     Price       Amount\nRivet     500     4.00/100     20.00\nTotal                          20.00',
    );
    expect(data.lines).toMatchObject([{ quantity: 500, unitPrice: 4, priceBaseQuantity: 100 }]);
  });
});

describe('bank accounts', () => {
  it('are verified by their check digits', () => {
    const { data, fields } = read(`IBAN: DE89 3704 0044 0532 0130 00 BIC COBADEFF
IBAN: DE89 3704 0044 0532 0130 01
Routing number: 011000015   Account number: 4400123456`);
    expect(data.bankAccounts).toMatchObject([
      { iban: 'DE89370400440532013000' },
      { iban: 'DE89370400440532013001' },
      { routingNumber: '011000015', accountNumber: '4400123456' },
    ]);
    const verified = ['[0].iban', '[1].iban', '[2].routingNumber'].map(
      (path) => fields[`bankAccounts${path}`]?.verified,
    );
    expect(verified).toEqual([true, false, true]);
  });

  it("leave out the buyer's account and customer number", () => {
    const { data } = read(
      'Account number: 4400123456\n\n\n\nThe amount will be debited from\nIBAN DE89 3704 0044 0532 0130 00',
    );
    expect(data.bankAccounts).toEqual([]);
  });
});

describe('the kind of document', () => {
  it('keeps the amount on a reminder from being verified', () => {
    const { data, fields } = read('Payment reminder\n\nInvoice number: 4711\nInvoice total   $120.00');
    expect(data.documentType).toBe('reminder');
    expect(fields.total).toMatchObject({ verified: false, reason: expect.stringContaining('reminder') });
  });

  it('is "other" for a letter, whose fields are null', () => {
    const { data } = read('Dear neighbour,\nour fence needs paint.');
    expect(data).toMatchObject({
      documentType: 'other',
      invoiceNumber: null,
      total: null,
      currency: null,
      lines: [],
    });
  });
});

describe('worksheets', () => {
  it('give fields from label cells and lines from column headings, with decimal commas', () => {
    const { data, fields } = extract(
      sheet([
        ['Rechnungsnummer', 'R-17'],
        ['Datum', '03.04.2023'],
        [],
        ['Artikelnummer', 'Bezeichnung', 'Menge', 'Einzelpreis', 'Betrag'],
        ['00123', 'Schraube M8', '1.000', '0,25', '250,00'],
        ['00124', 'Dübel', '2', '1,50', '3,00'],
        [null, null, null, 'Gesamtbetrag', '253,00'],
      ]),
      { schema: 'invoice' },
    );
    expect(data).toMatchObject({ invoiceNumber: 'R-17', invoiceDate: '2023-04-03', total: 253 });
    expect(data.lines).toMatchObject([
      { sku: '00123', quantity: 1000, unitPrice: 0.25 },
      { sku: '00124', amount: 3 },
    ]);
    expect(fields.total).toMatchObject({ verified: true, page: 1, box: null });
  });

  it('read exponents and wide digits, and doubt a field that differs from row to row', () => {
    const headings = ['Invoice No', 'Description', 'Qty', 'Amount'];
    const rows = [headings, ['A-1', 'Wire', '2.5E+03', '9.00'], ['A-2', 'Rod', '１２', '3.00']];
    const { data, fields } = extract(sheet(rows), { schema: 'invoice' });
    expect(data.lines).toMatchObject([{ quantity: 2500 }, { quantity: 12 }]);
    expect(fields.invoiceNumber?.reason).toContain('other rows');
  });

  it('take real numbers as they are, and fields from columns that repeat them', () => {
    const { data } = extract(
      sheet([
        ['Invoice No', 'Invoice Date', 'Supplier', 'Description', 'Qty', 'Unit Price', 'Amount'],
        [4711, '2023-04-03', 'Alder Ltd', 'Total care plan', 1.125, 8, 9],
        [4711, '2023-04-03', 'Alder Ltd', 'Wire', 2, 1.234, 2.47],
      ]),
      { schema: 'invoice' },
    );
    expect(data).toMatchObject({
      invoiceNumber: '4711',
      invoiceDate: '2023-04-03',
      vendorName: 'Alder Ltd',
      total: null,
    });
    expect(data.lines).toMatchObject([
      { description: 'Total care plan', quantity: 1.125 },
      { unitPrice: 1.234 },
    ]);
  });
});

describe('the result', () => {
  it.each(PRESET_NAMES)(
    'of the preset %s has the properties of its schema, as plain JSON',
    async (schema) => {
      const result = extract(await readPdf(await makePdf(generate(1).pages)), { schema });
      expect(Object.keys(result.data)).toEqual(Object.keys(schemaOf({ schema }).properties as JsonObject));
      expect(JSON.parse(JSON.stringify(result))).toStrictEqual(result);
      for (const evidence of Object.values(result.fields))
        expect('reason' in evidence).toBe(!evidence.verified);
    },
  );

  it('keeps the numbers of the pages that it is given', () => {
    const content = typed('Cover\n<page>\nInvoice no. 77');
    expect(
      extract({ ...content, pages: content.pages.slice(1) }, { schema: 'invoice' }).fields.invoiceNumber
        ?.page,
    ).toBe(2);
  });

  it('is an error for a document with no text, or a schema with no fields', () => {
    expect(() => read('')).toThrow(/no readable text/);
    expect(() => read('Total 5', { schema: { type: 'object' } })).toThrow(/names no fields/);
  });
});

it('any jumble of invoice words is read without a crash, into plain JSON', () => {
  const words =
    'Invoice No. Date Total VAT Qty Price Amount Description Item From: Ltd IBAN 19% 1 0 0.00 -2,50 1.234 $ ( ) : 03/04/2023 סה"כ';
  const word = fc.constantFrom(...words.split(' '), 'Bill to', ' ', '   ', '\n', '\n', '\n<page>\n');
  const jumble = fc
    .array(word, { maxLength: 120, size: 'max' })
    .map((parts) => typed(`Start ${parts.join(' ')}`));
  const property = fc.property(jumble, fc.constantFrom(...PRESET_NAMES), (content, schema) => {
    const results = [extract(content, { schema }), parseContent(content)];
    expect(JSON.parse(JSON.stringify(results))).toEqual(results);
  });
  fc.assert(property, { numRuns: 300 });
});

it('takes neither a misread house number nor a legal form for money', () => {
  const text =
    'ALDER HARDWARE SDN BHD\nN0.59 JALAN MERANTI 4\n81750 JOHOR BAHRU\n\nReceipt\n\nTotal      8.00';
  expect(read(text, { schema: 'receipt' }).data).toMatchObject({
    address: 'N0.59 JALAN MERANTI 4, 81750 JOHOR BAHRU',
    currency: null,
  });
});
