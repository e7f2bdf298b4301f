import type { Json, JsonObject } from '../../core/json.js';
import type { Entity } from '../books.js';
import { objectsIn } from '../values.js';
import { DOCUMENTS, type DocumentNames, isGuid } from './vocabulary.js';

const UNSET = new Set<Json | undefined>([
  undefined,
  '',
  '0001-01-01',
  '00000000-0000-0000-0000-000000000000',
]);
const STATUSES: Record<string, string> = { Draft: 'draft', 'In Review': 'draft', Open: 'open' };

function given(value: Json | undefined): Json {
  return UNSET.has(value) ? null : (value as Json);
}

export function filterFor({ name, neutral }: Entity, field: string, value: Json): JsonObject | undefined {
  const areIds = [value].flat().every(isGuid);
  if (field === 'id') return areIds ? { id: value } : undefined;
  if (field === 'vendorId') return { [areIds ? field : 'vendorNumber']: value };
  const names = DOCUMENTS[name];
  const filters: Record<string, string> = names
    ? { number: names.number, name: names.number, date: names.date }
    : { name: 'displayName', number: 'number', sku: 'number' };
  const native = neutral === 'taxCode' ? undefined : filters[field];
  return native ? { [native]: typeof value === 'string' ? value.trim() : value } : undefined;
}

/** The API does not give a tax group's rate. Most companies put it in the name, as "VAT 19%" or VAT19. */
export function rateOf({ displayName, code }: JsonObject): number | null {
  const stated =
    /(\d+(?:[.,]\d+)?)\s*%/.exec(String(displayName)) ??
    /^(?:VAT|GST|MWST|UST|TVA|BTW|IVA|MOMS)\W*(\d{1,2}(?:[.,]\d+)?)$/i.exec(String(code));
  return stated?.[1] ? Number(stated[1].replace(',', '.')) : null;
}

function lineFields(line: JsonObject, names: DocumentNames): JsonObject {
  return {
    id: given(line.id),
    description: given(line.description),
    quantity: given(line.quantity),
    unitPrice: given(line[names.price]),
    amount: given(line.amountExcludingTax),
    accountId: given(line.accountId),
    itemId: given(line.itemId),
    taxCodeId: given(line.taxCode),
  };
}

function documentFields({ neutral }: Entity, record: JsonObject, names: DocumentNames): JsonObject {
  const status = STATUSES[String(record.status)] ?? 'closed';
  return {
    name: given(record[names.number]),
    number: given(record[names.number]),
    date: given(record[names.date]),
    dueDate: given(record[names.dueDate]),
    currency: given(record.currencyCode),
    total: given(record.totalAmountIncludingTax),
    tax: given(record.totalTaxAmount),
    status: neutral === 'purchaseOrder' && status === 'draft' ? 'open' : status,
    lines: objectsIn(record[names.lines]).map((line) => lineFields(line, names)),
    // The two fields whose names the neutral ones take.
    nativeNumber: given(record.number),
    nativeStatus: given(record.status),
  };
}

export function shown(entity: Entity, record: JsonObject): JsonObject {
  const { name, neutral } = entity;
  const names = neutral && DOCUMENTS[name];
  return {
    ...record,
    name: record.name ?? given(record.displayName) ?? given(record.number ?? record.code),
    ...(name === 'vendors' && { taxId: given(record.taxRegistrationNumber), iban: given(record.iban) }),
    ...(neutral === 'vendor' && { email: given(record.email) }),
    ...(neutral === 'item' && { sku: given(record.number) }),
    ...(neutral === 'taxCode' && { rate: rateOf(record) }),
    ...(names && documentFields(entity, record, names)),
  };
}
