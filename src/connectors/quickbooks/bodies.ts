import type { JsonObject } from '../../core/json.js';
import type { Entity, Purpose } from '../books.js';
import { bookingOf, type Line } from '../lines.js';
import { type GivenDocument, isDocument, readDocument, readItem, readVendor } from '../neutral.js';
import { taxedLines } from '../tax.js';
import { withoutEmpty } from '../values.js';
import type { QuickBooksClient } from './client.js';
import { checkCurrency, payablesAccountId, purchaseTaxCodes } from './company.js';

const LONGEST_DESCRIPTION = 4000;
/** The service's own fields that a neutral line may have, and that belong in its detail. */
const DETAIL_FIELD = /Ref$|^BillableStatus$|^MarkupInfo$/;

const reference = (value: string | undefined) => (value === undefined ? undefined : { value });

export async function bodyFor(client: QuickBooksClient, entity: Entity, given: JsonObject, purpose: Purpose) {
  // Every update is sent whole, so this would only look like a change to be made.
  const { sparse, ...data } = given;
  if (isDocument(entity.neutral)) return documentBody(client, entity, readDocument(data), purpose);
  if (entity.neutral === 'vendor') return vendorBody(data);
  return entity.neutral === 'item' ? itemBody(data, purpose) : data;
}

function vendorBody(data: JsonObject): JsonObject {
  const { name, taxId, email, native } = readVendor(data);
  const body = { DisplayName: name, TaxIdentifier: taxId, PrimaryEmailAddr: email && { Address: email } };
  return { ...withoutEmpty(body), ...native };
}

function itemBody(data: JsonObject, { isNew }: Purpose): JsonObject {
  const { name, sku, unitCost, accountId, native } = readItem(data);
  const body = { Name: name, Sku: sku, PurchaseCost: unitCost, ExpenseAccountRef: reference(accountId) };
  return { ...(isNew && { Type: 'NonInventory' }), ...withoutEmpty(body), ...native };
}

async function documentBody(
  client: QuickBooksClient,
  entity: Entity,
  document: GivenDocument,
  purpose: Purpose,
) {
  const { currency, status, orderId, native } = document;
  const rules = { codes: () => purchaseTaxCodes(client), hasDefaults: false };
  const lines = await taxedLines(bookingOf(entity, document), document, rules, purpose);
  if (currency) await checkCurrency(client, currency);
  const needsPayables = purpose.isNew && entity.neutral === 'purchaseOrder' && !native.APAccountRef;
  const taxation = document.linesIncludeTax ? 'TaxInclusive' : 'TaxExcluded';
  const isLinked = orderId && lines.some(({ orderLineId }) => orderLineId);
  const body = withoutEmpty({
    VendorRef: reference(document.vendorId),
    DocNumber: document.number,
    TxnDate: document.date,
    DueDate: entity.neutral === 'vendorCredit' ? undefined : document.dueDate,
    CurrencyRef: reference(currency),
    POStatus: status && (status === 'closed' ? 'Closed' : 'Open'),
    APAccountRef: needsPayables ? reference(await payablesAccountId(client, currency)) : undefined,
    GlobalTaxCalculation: lines.some(({ taxCodeId }) => taxCodeId) ? taxation : undefined,
    LinkedTxn: isLinked ? [{ TxnId: orderId, TxnType: 'PurchaseOrder' }] : undefined,
    Line: lines.length > 0 ? lines.map((line) => lineBody(line, orderId)) : undefined,
  });
  return { ...body, ...native };
}

function lineBody(line: Line, orderId: string | undefined): JsonObject {
  const { itemId, orderLineId } = line;
  const type = itemId ? 'ItemBasedExpenseLineDetail' : 'AccountBasedExpenseLineDetail';
  const native = (inDetail: boolean) =>
    Object.fromEntries(
      Object.entries(line.native).filter(([field]) => DETAIL_FIELD.test(field) === inDetail),
    );
  const subject = itemId
    ? { ItemRef: reference(itemId), Qty: line.quantity, UnitPrice: line.unitPrice }
    : { AccountRef: reference(line.accountId) };
  return withoutEmpty({
    DetailType: type,
    Amount: line.amount,
    Description: line.description?.slice(0, LONGEST_DESCRIPTION),
    [type]: withoutEmpty({ ...subject, TaxCodeRef: reference(line.taxCodeId), ...native(true) }),
    LinkedTxn: orderId &&
      orderLineId && [{ TxnId: orderId, TxnType: 'PurchaseOrder', TxnLineId: orderLineId }],
    ...native(false),
  });
}
