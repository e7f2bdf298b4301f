import { type Attachment, type Entity, idOf } from '../books.js';
import type { Company } from './company.js';

/** Cards take `documentAttachments`. Documents take `attachments`, which follow them through posting. */
const CARDS = new Set(['vendors', 'customers', 'items', 'employees']);

/** purchaseInvoices becomes "Purchase Invoice". */
function parentTypeOf({ name }: Entity): string {
  return name.charAt(0).toUpperCase() + name.slice(1, -1).replace(/[A-Z]/g, ' $&');
}

/** It takes two requests, so an earlier attempt may have left an entry that has no content yet. */
export async function attach(
  company: Company,
  entity: Entity,
  parentId: string,
  file: Attachment,
): Promise<void> {
  const { client } = company;
  const set = CARDS.has(entity.name) ? 'documentAttachments' : 'attachments';
  const parent = { parentId, parentType: parentTypeOf(entity) };
  // A name that Windows would not take is silently replaced by filename.txt.
  const fileName = file.fileName.replace(/[\\/:*?"<>|\p{Control}]/gu, '_');
  const alike = (await client.list(company.url(set), parent)).filter((entry) => entry.fileName === fileName);
  if (alike.some(({ byteSize }) => byteSize === file.content.size)) return;
  const entry =
    alike.find(({ byteSize }) => byteSize === 0) ??
    (await client.record('POST', company.url(set), { ...parent, fileName }));
  await client.send('PATCH', `${company.url(set, idOf(entry))}/attachmentContent`, file.content, entry);
}
