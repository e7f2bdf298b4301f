import { isObject, type JsonObject } from '../../core/json.js';
import type { Books, Entity } from '../books.js';
import { unlessMissing } from '../faults.js';
import { type Access, tokensFor } from '../session.js';
import { objectIn } from '../values.js';
import { bodyFor } from './bodies.js';
import { QuickBooksClient } from './client.js';
import { withRates } from './company.js';
import { FILTERS, referenceIn, shown } from './records.js';
import { quickBooksVocabulary } from './vocabulary.js';

const HOSTS = {
  production: 'https://quickbooks.api.intuit.com',
  sandbox: 'https://sandbox-quickbooks.api.intuit.com',
};

export async function openQuickBooks(access: Access): Promise<Books> {
  const settings = await access.services.connections.open(
    access.workspaceId,
    access.connectionId,
    'quickbooks',
  );
  const { realmId = '' } = await tokensFor(access);
  const base = (settings.baseUrl ?? HOSTS[settings.environment]).replace(/\/+$/, '');
  const client = new QuickBooksClient(access, `${base}/v3/company/${realmId}`);
  return {
    ...quickBooksVocabulary,
    repeatsSafely: true,
    versionField: 'SyncToken',
    shown,
    companyName: async () => String((await client.read('CompanyInfo', realmId)).CompanyName),
    filterFor({ neutral }, field, value) {
      const native = field === 'id' ? 'Id' : neutral && FILTERS[neutral][field];
      return native ? { [native]: typeof value === 'string' ? value.trim() : value } : undefined;
    },
    find: (entity, where) => find(client, entity, where),
    read: ({ name }, id) => unlessMissing(client.read(name, id)),
    totalOf: (record) => ({ total: record.TotalAmt, currency: referenceIn(record.CurrencyRef) }),
    bodyFor: (entity, data, purpose) => bodyFor(client, entity, data, purpose),
    create: ({ name }, body, requestId) => client.write(name, body, requestId),
    change: ({ name }, current, changes) => client.write(name, wholeRecord(current, changes)),
    async attach({ name }, id, file) {
      const owner = { 'AttachableRef.EntityRef.Type': name, 'AttachableRef.EntityRef.value': id };
      const files = await client.query('Attachable', owner);
      if (files.some(({ FileName, Size }) => FileName === file.fileName && Size === file.content.size))
        return;
      await client.upload(name, id, file);
    },
  };
}

async function find(client: QuickBooksClient, entity: Entity, where: JsonObject): Promise<JsonObject[]> {
  const { VendorRef, ...others } = where;
  // Not every kind of document can be filtered by its vendor, and with a number there is no need to.
  if (VendorRef !== undefined && (others.DocNumber !== undefined || entity.name === 'PurchaseOrder')) {
    const ids = [VendorRef].flat().map((vendor) => String(isObject(vendor) ? vendor.value : vendor));
    const records = await client.query(entity.name, others);
    return records.filter((record) => ids.includes(String(referenceIn(record.VendorRef))));
  }
  const records = await client.query(entity.name, where);
  return entity.neutral === 'taxCode' ? withRates(client, records) : records;
}

/** An update blanks what it leaves out, and not every entity takes a sparse one. So all of the record is sent. */
function wholeRecord(current: JsonObject, changes: JsonObject): JsonObject {
  const merged = Object.entries(changes).map(([field, value]) => [
    field,
    isObject(value) && !field.endsWith('Ref') ? { ...objectIn(current[field]), ...value } : value,
  ]);
  // The tax of the old lines would be taken as an override for the new ones.
  const { TxnTaxDetail, ...untaxed } = current;
  const { Id, SyncToken } = current;
  return { ...(changes.Line ? untaxed : current), ...Object.fromEntries(merged), Id, SyncToken };
}
