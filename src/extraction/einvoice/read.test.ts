import { describe, expect, it } from 'vitest';
import { typed } from '../../../test/support/invoices/typed.js';
import { extract } from '../extract.js';
import type { ExtractRequest } from '../request.js';

const read = (xml: string, schema: ExtractRequest['schema'] = 'invoice') =>
  extract({ type: 'xml', pages: [], xml }, { schema });

/** `at('A/B', 'x')` is `<A><B>x</B></A>`. */
function at(path: string, ...content: (string | number)[]): string {
  return path
    .split('/')
    .reduceRight((inner, tag) => `<x:${tag}>${inner}</x:${tag.split(' ')[0]}>`, content.join(''));
}

const root = (name: string, namespace: string, ...content: string[]) =>
  `<?xml version="1.0"?><r:${name} xmlns:r="${namespace}" xmlns:x="urn:parts">${content.join('')}</r:${name}>`;
const ubl = (name: string, ...content: string[]) =>
  root(name, `urn:oasis:names:specification:ubl:schema:xsd:${name}-2`, ...content);

const UBL_INVOICE = ubl(
  'Invoice',
  at('ID', '00123'),
  at('IssueDate', '2023-04-03'),
  at('DueDate', '2023-05-03'),
  at('DocumentCurrencyCode', 'EUR'),
  at('OrderReference/ID', 'PO-9'),
  at('DespatchDocumentReference/ID', 'D-1'),
  at(
    'AccountingSupplierParty/Party',
    at('PartyName/Name', 'Alder'),
    at('PartyTaxScheme', at('CompanyID', 'DE1'), at('TaxScheme/ID', 'VAT')),
    at('PartyLegalEntity/RegistrationName', 'Alder &amp; S&#248;n'),
  ),
  at('AccountingCustomerParty/Party/PartyName/Name', 'Quill'),
  at('PaymentMeans/PayeeFinancialAccount/ID', 'DE89 3704 0044 0532 0130 00'),
  at(
    'AllowanceCharge',
    at('ChargeIndicator', 'false'),
    at('AllowanceChargeReason', 'Loyalty'),
    at('Amount', 10),
  ),
  at('TaxTotal/TaxAmount currencyID="SEK"', 180),
  at(
    'TaxTotal',
    at('TaxAmount currencyID="EUR"', 18),
    at('TaxSubtotal', at('TaxableAmount', 90), at('TaxAmount', 18), at('TaxCategory/Percent', 20)),
  ),
  at(
    'LegalMonetaryTotal',
    at('TaxExclusiveAmount', '90.00'),
    at('TaxInclusiveAmount', 108),
    at('PayableAmount', 8),
  ),
  at(
    'InvoiceLine',
    at('InvoicedQuantity unitCode="C62"', 500),
    at('LineExtensionAmount', 100),
    at('Item', at('Name', 'Rivet'), at('SellersItemIdentification/ID', '007')),
    at('Price', at('PriceAmount', 20), at('BaseQuantity', 100)),
  ),
);

describe('UBL', () => {
  it('gives an invoice as it is stated, all verified', () => {
    const { data, fields, source } = read(UBL_INVOICE);
    expect(data).toMatchObject({
      documentType: 'invoice',
      invoiceNumber: '00123',
      invoiceDate: '2023-04-03',
      dueDate: '2023-05-03',
      vendorName: 'Alder & Søn',
      buyerName: 'Quill',
      vendorTaxId: 'DE1',
      poNumber: 'PO-9',
      subtotal: 90,
      tax: 18,
      total: 108,
      taxes: [{ rate: 20, base: 90, amount: 18 }],
      charges: [{ description: 'Loyalty', amount: -10 }],
      bankAccounts: [{ iban: 'DE89370400440532013000' }],
      deliveryNumbers: ['D-1'],
      lines: [
        {
          sku: '007',
          description: 'Rivet',
          quantity: 500,
          unit: 'C62',
          unitPrice: 20,
          priceBaseQuantity: 100,
          amount: 100,
        },
      ],
    });
    expect([source, Object.values(fields).every(({ verified }) => verified)]).toEqual(['xml', true]);
  });

  it('gives a credit note, an order and a despatch advice', () => {
    const note = ubl(
      'CreditNote',
      at('PaymentMeans/PaymentDueDate', '2023-05-03'),
      at('CreditNoteLine/CreditedQuantity', 2),
    );
    expect(read(note).data).toMatchObject({
      documentType: 'credit_note',
      dueDate: '2023-05-03',
      lines: [{ quantity: 2 }],
    });
    const order = ubl(
      'Order',
      at('ID', 7),
      at('AnticipatedMonetaryTotal/PayableAmount', 50),
      at('OrderLine/LineItem/Quantity', 5),
    );
    expect(read(order, 'purchaseOrder').data).toMatchObject({
      poNumber: '7',
      total: 50,
      lines: [{ quantity: 5 }],
    });
    const advice = ubl(
      'DespatchAdvice',
      at('ID', 8),
      at('DespatchLine/DeliveredQuantity', 0.1),
      at('DespatchLine/DeliveredQuantity', 0.2),
    );
    expect(read(advice, 'packingSlip').data).toMatchObject({ deliveryNumber: '8', totalQuantity: 0.3 });
  });

  it('serves a custom schema', () => {
    const properties = {
      supplier: { type: 'string' },
      grand_total: { type: 'number' },
      vessel: { type: 'string' },
    };
    expect(read(UBL_INVOICE, { properties }).data).toEqual({
      supplier: 'Alder & Søn',
      grand_total: 108,
      vessel: null,
    });
  });
});

describe('CII', () => {
  const head = [
    at('ID', 'C-1'),
    at('TypeCode', 381),
    at('IssueDateTime/DateTimeString format="102"', 20230403),
  ];
  const expected = {
    documentType: 'credit_note',
    invoiceNumber: 'C-1',
    invoiceDate: '2023-04-03',
    total: 119,
    lines: [{ description: 'Rod' }],
  };
  const line = at('IncludedSupplyChainTradeLineItem/SpecifiedTradeProduct/Name', 'Rod');

  it('is read', () => {
    const total = at(
      'ApplicableHeaderTradeSettlement/SpecifiedTradeSettlementHeaderMonetarySummation/GrandTotalAmount',
      119,
    );
    const namespace = 'urn:un:unece:uncefact:data:standard:CrossIndustryInvoice:100';
    expect(
      read(
        root(
          'CrossIndustryInvoice',
          namespace,
          at('ExchangedDocument', ...head),
          at('SupplyChainTradeTransaction', line, total),
        ),
      ).data,
    ).toMatchObject(expected);
  });

  it('is read in the form of ZUGFeRD 1', () => {
    const total = at(
      'ApplicableSupplyChainTradeSettlement/SpecifiedTradeSettlementMonetarySummation/GrandTotalAmount',
      119,
    );
    const parts = [
      at('HeaderExchangedDocument', ...head),
      at('SpecifiedSupplyChainTradeTransaction', total, line),
    ];
    expect(
      read(root('CrossIndustryDocument', 'urn:ferd:CrossIndustryDocument:invoice:1p0', ...parts)).data,
    ).toMatchObject(expected);
  });
});

describe('XML that cannot be used', () => {
  const BAD = [
    ['<Invoice><ID>1</ID></Invoice>', /no e-invoice: its root is <Invoice>/],
    [UBL_INVOICE.slice(0, 600), /cut off or damaged/],
    [UBL_INVOICE.replace('?>', '?><!DOCTYPE r [<!ENTITY a "b">]>'), /has a DTD/],
  ] as const;

  it.each(BAD)('is refused with its cause (%#)', (xml, message) => {
    expect(() => read(xml)).toThrow(message);
  });

  it.each(BAD)("gives way to a PDF's pages (%#)", (xml) => {
    const { source, data } = extract({ ...typed('Invoice no. 77'), type: 'pdf', xml }, { schema: 'invoice' });
    expect([source, data.invoiceNumber]).toEqual(['builtin', '77']);
  });
});

it("a PDF's XML comes before its pages, which give the boxes and the extra fields", () => {
  const content = {
    ...typed('Invoice no. 77\nProject: North\nTotal  108.00'),
    type: 'pdf' as const,
    xml: UBL_INVOICE,
  };
  const { data, fields } = extract(content, {
    schema: 'invoice',
    extraFields: { project: { type: 'string' } },
  });
  expect(data).toMatchObject({ invoiceNumber: '00123', project: 'North' });
  expect(fields.total).toMatchObject({ verified: true, page: 1 });
});
