import type { Findings } from '../findings.js';
import { account, distinctTexts, inCurrency, joined, kindOfCode, signed, sumOf } from './shared.js';
import { type Element, stated } from './xml.js';

const SELLER = 'AccountingSupplierParty|SellerSupplierParty|DespatchSupplierParty/Party';
const BUYER = 'AccountingCustomerParty|DeliveryCustomerParty|BuyerCustomerParty/Party';
const QUANTITY = 'InvoicedQuantity|CreditedQuantity|DeliveredQuantity|Quantity';
const ADDRESS_PARTS = ['StreetName', 'AdditionalStreetName', 'PostalZone', 'CityName'];

/** Reads an Invoice, a CreditNote, an Order or a DespatchAdvice. */
export function readUbl(root: Element, name: string): Findings {
  const seller = root.first(SELLER);
  const totals = root.first('LegalMonetaryTotal|AnticipatedMonetaryTotal');
  const currency =
    root.text('DocumentCurrencyCode') ?? stated(totals.first('PayableAmount').attribute('currencyID'));
  const lines = [...root.all('InvoiceLine|CreditNoteLine|DespatchLine'), ...root.all('OrderLine/LineItem')];
  return {
    vendorName: nameOf(seller),
    buyerName: nameOf(root.first(BUYER)),
    address: joined(ADDRESS_PARTS.map((part) => seller.text(`PostalAddress/${part}`))),
    vendorTaxId: taxIdOf(seller),
    currency,
    poNumber: root.text('OrderReference/ID'),
    subtotal: totals.number('TaxExclusiveAmount'),
    tax: inCurrency(root.all('TaxTotal/TaxAmount'), currency?.value),
    total: totals.number('TaxInclusiveAmount'),
    taxes: root.all('TaxTotal/TaxSubtotal').map(readTax),
    charges: root.all('AllowanceCharge').map(readCharge),
    linesIncludeTax: stated(false),
    bankAccounts: root.all('PaymentMeans/PayeeFinancialAccount').map(readAccount),
    deliveryNumbers: distinctTexts([
      ...root.all('DespatchDocumentReference/ID'),
      ...lines.flatMap((line) => line.all('DespatchLineReference/DocumentReference/ID')),
    ]),
    totalQuantity: sumOf(lines.map((line) => line.number(QUANTITY))),
    lines: lines.map(readLine),
    ...headOf(root, name, totals),
  };
}

function headOf(root: Element, name: string, totals: Element): Findings {
  const id = root.text('ID');
  const date = root.date('IssueDate');
  if (name === 'DespatchAdvice') {
    return { documentType: stated('packing_slip'), deliveryNumber: id, issueDate: date };
  }
  if (name === 'Order') {
    const subtotal = totals.number('TaxExclusiveAmount', 'LineExtensionAmount');
    const total = totals.number('PayableAmount');
    return { documentType: stated('purchase_order'), poNumber: id, orderDate: date, subtotal, total };
  }
  return {
    documentType: stated(name === 'CreditNote' ? 'credit_note' : kindOfCode(root.text('InvoiceTypeCode'))),
    invoiceNumber: id,
    invoiceDate: date,
    dueDate: root.date('DueDate', 'PaymentMeans/PaymentDueDate'),
  };
}

function nameOf(party: Element) {
  return party.text('PartyLegalEntity/RegistrationName', 'PartyName/Name');
}

function taxIdOf(party: Element) {
  const schemes = party.all('PartyTaxScheme');
  const vat = schemes.find((scheme) => scheme.text('TaxScheme/ID')?.value === 'VAT');
  return (vat ?? schemes[0])?.text('CompanyID');
}

function readTax(tax: Element): Findings {
  const rate = tax.number('TaxCategory/Percent', 'Percent');
  return { rate, base: tax.number('TaxableAmount'), amount: tax.number('TaxAmount') };
}

function readCharge(charge: Element): Findings {
  return {
    description: charge.text('AllowanceChargeReason', 'AllowanceChargeReasonCode'),
    amount: signed(charge.number('Amount'), charge.text('ChargeIndicator')),
    taxRate: charge.number('TaxCategory/Percent'),
  };
}

function readAccount(element: Element): Findings {
  return account(element.text('ID'), element.text('FinancialInstitutionBranch/ID'));
}

function readLine(line: Element): Findings {
  return {
    sku: line.text('Item/SellersItemIdentification/ID'),
    description: line.text('Item/Name', 'Item/Description'),
    quantity: line.number(QUANTITY),
    unit: stated(line.first(QUANTITY).attribute('unitCode')),
    unitPrice: line.number('Price/PriceAmount'),
    priceBaseQuantity: line.number('Price/BaseQuantity'),
    amount: line.number('LineExtensionAmount'),
    taxRate: line.number('Item/ClassifiedTaxCategory/Percent'),
    poNumber: line.text('OrderLineReference/OrderReference/ID'),
  };
}
