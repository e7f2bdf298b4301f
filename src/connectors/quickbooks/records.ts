import type { Json, JsonObject } from '../../core/json.js';
import type { Entity } from '../books.js';
import { isDocument, type NeutralEntity } from '../neutral.js';
import { objectIn, objectsIn } from '../values.js';

const DOCUMENT_FILTERS = { number: 'DocNumber', name: 'DocNumber', date: 'TxnDate', vendorId: 'VendorRef' };

/** The neutral fields that QuickBooks can filter by. */
export const FILTERS: Record<NeutralEntity, Record<string, string>> = {
  vendor: { name: 'DisplayName' },
  item: { name: 'Name', sku: 'Sku' },
  account: { name: 'Name' },
  taxCode: { name: 'Name' },
  bill: DOCUMENT_FILTERS,
  vendorCredit: DOCUMENT_FILTERS,
  purchaseOrder: DOCUMENT_FILTERS,
};

export function referenceIn(reference: Json | undefined): Json {
  return objectIn(reference).value ?? null;
}

function vendorFields({ TaxIdentifier = null, PrimaryEmailAddr, VendorPaymentBankDetail }: JsonObject) {
  const account = String(objectIn(VendorPaymentBankDetail).BankAccountNumber).replaceAll(' ', '');
  return {
    // QuickBooks may mask all but the last digits, and what is left identifies nobody.
    taxId: /^[X*]{3}/.test(String(TaxIdentifier)) ? null : TaxIdentifier,
    iban: /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(account) ? account : null,
    email: objectIn(PrimaryEmailAddr).Address ?? null,
  };
}

function lineFields(line: JsonObject): JsonObject {
  const detail = objectIn(line[String(line.DetailType)]);
  return {
    id: line.Id ?? null,
    description: line.Description ?? null,
    quantity: detail.Qty ?? 1,
    unitPrice: detail.UnitPrice ?? line.Amount ?? null,
    amount: line.Amount ?? null,
    accountId: referenceIn(detail.AccountRef),
    itemId: referenceIn(detail.ItemRef),
    taxCodeId: referenceIn(detail.TaxCodeRef),
  };
}

function documentFields(record: JsonObject): JsonObject {
  const isSettled = record.POStatus === 'Closed' || record.Balance === 0;
  return {
    vendorId: referenceIn(record.VendorRef),
    number: record.DocNumber ?? null,
    date: record.TxnDate ?? null,
    dueDate: record.DueDate ?? null,
    currency: referenceIn(record.CurrencyRef),
    total: record.TotalAmt ?? null,
    tax: objectIn(record.TxnTaxDetail).TotalTax ?? 0,
    status: isSettled ? 'closed' : 'open',
    lines: objectsIn(record.Line)
      .filter(({ DetailType }) => DetailType !== 'SubTotalLineDetail')
      .map(lineFields),
  };
}

export function shown({ name, neutral }: Entity, record: JsonObject): JsonObject {
  return {
    ...record,
    id: record.Id ?? null,
    name: record.DisplayName ?? record.Name ?? record.DocNumber ?? null,
    ...(name === 'Vendor' && vendorFields(record)),
    ...(neutral === 'item' && { sku: record.Sku ?? null }),
    ...(neutral === 'account' && { number: record.AcctNum ?? null }),
    ...(isDocument(neutral) && documentFields(record)),
  };
}
