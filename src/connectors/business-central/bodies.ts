import type { JsonObject } from '../../core/json.js';
import type { Entity, Purpose } from '../books.js';
import { invalidData } from '../faults.js';
import { bookingOf, type Line } from '../lines.js';
import { readDocument, readItem, readVendor } from '../neutral.js';
import { taxedLines } from '../tax.js';
import { withoutEmpty } from '../values.js';
import { rateOf } from './records.js';
import { DOCUMENTS, type DocumentNames, isGuid } from './vocabulary.js';

const LONGEST_DESCRIPTION = 100;

type TaxGroups = () => Promise<JsonObject[]>;

export async function bodyFor(taxGroups: TaxGroups, entity: Entity, data: JsonObject, purpose: Purpose) {
  const names = entity.neutral && DOCUMENTS[entity.name];
  if (names) return documentBody(taxGroups, entity, names, data, purpose);
  if (entity.neutral === 'vendor') {
    const { name, taxId, email, native } = readVendor(data);
    return { ...withoutEmpty({ displayName: name, taxRegistrationNumber: taxId, email }), ...native };
  }
  if (entity.neutral !== 'item') return data;
  const { name, sku, unitCost, native } = readItem(data);
  const type = purpose.isNew ? 'Non-Inventory' : undefined;
  return { ...withoutEmpty({ number: sku, displayName: name, type, unitCost }), ...native };
}

async function documentBody(
  taxGroups: TaxGroups,
  entity: Entity,
  names: DocumentNames,
  data: JsonObject,
  purpose: Purpose,
) {
  const document = readDocument(data);
  const booking = bookingOf(entity, document);
  if (!purpose.isNew && booking.lines.length > 0) {
    throw invalidData(
      `Business Central cannot replace a document's lines in one go. Update each as ${names.lines}.`,
    );
  }
  const codes = async () =>
    (await taxGroups()).flatMap((group) => {
      const rate = rateOf(group);
      return rate === null ? [] : [{ id: String(group.code), name: String(group.displayName), rate }];
    });
  const lines = await taxedLines(booking, document, { codes, hasDefaults: true }, purpose);
  const groups = lines.some(({ taxCodeId }) => isGuid(taxCodeId)) ? await taxGroups() : [];
  // Business Central sets fields in the order given, and the vendor and the date each reset some that follow.
  const header = withoutEmpty({
    [isGuid(document.vendorId) ? 'vendorId' : 'vendorNumber']: document.vendorId,
    [names.number]: document.number,
    [names.date]: document.date,
    postingDate: purpose.isNew && entity.neutral !== 'purchaseOrder' ? document.date : undefined,
    [names.dueDate]: document.dueDate,
    currencyCode: document.currency,
    pricesIncludeTax: document.linesIncludeTax || undefined,
  });
  const bodies = lines.map((line) => lineBody(line, names, groups));
  return { ...header, ...(lines.length > 0 && { [names.lines]: bodies }), ...document.native };
}

function lineBody(line: Line, names: DocumentNames, groups: JsonObject[]): JsonObject {
  const subject = line.itemId ?? line.accountId;
  const idField = line.itemId ? 'itemId' : 'accountId';
  return withoutEmpty({
    lineType: line.itemId ? 'Item' : 'Account',
    [isGuid(subject) ? idField : 'lineObjectNumber']: subject,
    description: line.description?.slice(0, LONGEST_DESCRIPTION).replace(/\s+/g, ' '),
    quantity: line.quantity,
    [names.price]: line.unitPrice,
    taxCode: groups.find(({ id }) => id === line.taxCodeId)?.code ?? line.taxCodeId,
    ...line.native,
  });
}
