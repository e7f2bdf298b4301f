import type { Findings } from '../findings.js';
import { account, distinctTexts, inCurrency, joined, kindOfCode, signed, sumOf } from './shared.js';
import { type Element, stated } from './xml.js';

// After each bar comes the name that ZUGFeRD 1 has for the same thing.
const DOCUMENT = 'ExchangedDocument|HeaderExchangedDocument';
const TRANSACTION = 'SupplyChainTradeTransaction|SpecifiedSupplyChainTradeTransaction';
const AGREEMENT = 'ApplicableHeaderTradeAgreement|ApplicableSupplyChainTradeAgreement';
const DELIVERY = 'ApplicableHeaderTradeDelivery|ApplicableSupplyChainTradeDelivery';
const SETTLEMENT = 'ApplicableHeaderTradeSettlement|ApplicableSupplyChainTradeSettlement';
const TOTALS = 'SpecifiedTradeSettlementHeaderMonetarySummation|SpecifiedTradeSettlementMonetarySummation';
const LINE_AGREEMENT = 'SpecifiedLineTradeAgreement|SpecifiedSupplyChainTradeAgreement';
const LINE_DELIVERY = 'SpecifiedLineTradeDelivery|SpecifiedSupplyChainTradeDelivery';
const LINE_SETTLEMENT = 'SpecifiedLineTradeSettlement|SpecifiedSupplyChainTradeSettlement';
const LINE_TOTALS = 'SpecifiedTradeSettlementLineMonetarySummation|SpecifiedTradeSettlementMonetarySummation';
const RATE = 'RateApplicablePercent|ApplicablePercent';
const REFERENCE = 'IssuerAssignedID|ID';

const QUANTITY = `${LINE_DELIVERY}/BilledQuantity|RequestedQuantity`;
const DELIVERY_NOTES = `DespatchAdviceReferencedDocument|DeliveryNoteReferencedDocument/${REFERENCE}`;
const ADDRESS_PARTS = ['LineOne', 'LineTwo', 'PostcodeCode', 'CityName'];

/** Reads a Cross Industry Invoice (Factur-X, ZUGFeRD, XRechnung) or an Order-X order. */
export function readCii(root: Element): Findings {
  const transaction = root.first(TRANSACTION);
  const agreement = transaction.first(AGREEMENT);
  const seller = agreement.first('SellerTradeParty');
  const settlement = transaction.first(SETTLEMENT);
  const totals = settlement.first(TOTALS);
  const currency = settlement.text('InvoiceCurrencyCode', 'OrderCurrencyCode');
  const lines = transaction.all('IncludedSupplyChainTradeLineItem').filter(isItem);
  return {
    vendorName: seller.text('Name'),
    buyerName: agreement.text('BuyerTradeParty/Name'),
    address: joined(ADDRESS_PARTS.map((part) => seller.text(`PostalTradeAddress/${part}`))),
    vendorTaxId: taxIdOf(seller),
    currency,
    poNumber: agreement.text(`BuyerOrderReferencedDocument/${REFERENCE}`),
    dueDate: settlement.date('SpecifiedTradePaymentTerms/DueDateDateTime/DateTimeString'),
    subtotal: totals.number('TaxBasisTotalAmount'),
    tax: inCurrency(totals.all('TaxTotalAmount'), currency?.value),
    total: totals.number('GrandTotalAmount'),
    taxes: settlement.all('ApplicableTradeTax').map(readTax),
    charges: settlement.all('SpecifiedTradeAllowanceCharge|SpecifiedLogisticsServiceCharge').map(readCharge),
    linesIncludeTax: stated(false),
    bankAccounts: settlement.all('SpecifiedTradeSettlementPaymentMeans').flatMap(readAccount),
    deliveryNumbers: distinctTexts([
      ...transaction.all(`${DELIVERY}/${DELIVERY_NOTES}`),
      ...lines.flatMap((line) => line.all(`${LINE_DELIVERY}/${DELIVERY_NOTES}`)),
    ]),
    totalQuantity: sumOf(lines.map((line) => line.number(QUANTITY))),
    lines: lines.map(readLine),
    ...headOf(root.first(DOCUMENT)),
  };
}

function headOf(document: Element): Findings {
  const kind = kindOfCode(document.text('TypeCode'));
  const id = document.text('ID');
  const date = document.date('IssueDateTime/DateTimeString', 'IssueDateTime');
  if (kind === 'purchase_order') return { documentType: stated(kind), poNumber: id, orderDate: date };
  return { documentType: stated(kind), invoiceNumber: id, invoiceDate: date };
}

/** ZUGFeRD 1 also uses line items for remarks between the lines. */
function isItem(line: Element): boolean {
  return line.text('SpecifiedTradeProduct/Name', QUANTITY) !== undefined;
}

function taxIdOf(party: Element) {
  const ids = party.all('SpecifiedTaxRegistration/ID');
  return stated((ids.find((id) => id.attribute('schemeID') === 'VA') ?? ids[0])?.content);
}

function readTax(tax: Element): Findings {
  return { rate: tax.number(RATE), base: tax.number('BasisAmount'), amount: tax.number('CalculatedAmount') };
}

function readCharge(charge: Element): Findings {
  const isCharge = charge.text('ChargeIndicator/Indicator', 'ChargeIndicator');
  return {
    description: charge.text('Reason', 'Description', 'ReasonCode'),
    amount: signed(charge.number('ActualAmount'), isCharge) ?? charge.number('AppliedAmount'),
    taxRate: charge.number(`CategoryTradeTax|AppliedTradeTax/${RATE}`),
  };
}

function readAccount(means: Element): Findings[] {
  const id = means.text('PayeePartyCreditorFinancialAccount/IBANID|ProprietaryID');
  const bank = means.text('PayeeSpecifiedCreditorFinancialInstitution/GermanBankleitzahlID|BICID');
  return id ? [account(id, bank)] : [];
}

function readLine(line: Element): Findings {
  const price = line.first(`${LINE_AGREEMENT}/NetPriceProductTradePrice`);
  return {
    sku: line.text('SpecifiedTradeProduct/SellerAssignedID'),
    description: line.text('SpecifiedTradeProduct/Name'),
    quantity: line.number(QUANTITY),
    unit: stated(line.first(QUANTITY).attribute('unitCode')),
    unitPrice: price.number('ChargeAmount'),
    priceBaseQuantity: price.number('BasisQuantity'),
    amount: line.number(`${LINE_SETTLEMENT}/${LINE_TOTALS}/LineTotalAmount`),
    taxRate: line.number(`${LINE_SETTLEMENT}/ApplicableTradeTax/${RATE}`),
    poNumber: line.text(`${LINE_AGREEMENT}/BuyerOrderReferencedDocument/${REFERENCE}`),
  };
}
