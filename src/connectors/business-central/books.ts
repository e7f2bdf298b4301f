import { type Books, idOf } from '../books.js';
import type { Access } from '../session.js';
import { attach } from './attachments.js';
import { bodyFor } from './bodies.js';
import { BusinessCentralClient, ETAG } from './client.js';
import { Company } from './company.js';
import { draftsOf } from './drafts.js';
import { filterFor, shown } from './records.js';
import { businessCentralVocabulary, linesField, mayStemFrom } from './vocabulary.js';

export async function openBusinessCentral(access: Access): Promise<Books> {
  const settings = await access.services.connections.open(
    access.workspaceId,
    access.connectionId,
    'businessCentral',
  );
  const client = new BusinessCentralClient(access);
  const company = await Company.open(client, settings);
  const taxGroups = () => client.list(company.url('taxGroups'));
  return {
    ...businessCentralVocabulary,
    repeatsSafely: false,
    versionField: ETAG,
    drafts: draftsOf(company),
    filterFor,
    shown,
    mayStemFrom,
    companyName: async () => String((await Company.find(client, settings)).name),
    find: (entity, where) => company.find(entity, where),
    read: (entity, id) => company.read(entity, id),
    totalOf: (record) => ({ total: record.totalAmountIncludingTax, currency: record.currencyCode }),
    bodyFor: (entity, data, purpose) => bodyFor(taxGroups, entity, data, purpose),
    create: (entity, body) => client.record('POST', company.url(entity.name), body),
    // The reply to a deep insert may show the header as it was before its lines were added.
    settled: async (entity, record) =>
      (linesField(entity) && (await company.read(entity, idOf(record)))) || record,
    change: async (entity, current, changes) => ({
      ...current,
      ...(await client.record('PATCH', company.url(entity.name, idOf(current)), changes, current)),
    }),
    removeOrder: (order) => company.remove('purchaseOrders', order),
    attach: (entity, id, file) => attach(company, entity, id, file),
  };
}
