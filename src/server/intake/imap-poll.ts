import type { ImapFlow, SearchObject } from 'imapflow';
import type { MailRecord } from '../../api/mail.js';
import type { App } from '../../app/app.js';
import { DAY } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import { MB } from '../../core/limits.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import type { EmailConfig } from '../../nodes/triggers/email.js';
import { deliver, refuseTooLarge } from './deliver.js';
import { withImap } from './imap.js';
import type { MailboxTurn } from './mailbox-state.js';
import { isTooLarge, MESSAGE_BYTES, receiveMessage } from './message.js';
import type { Trigger } from './triggers.js';

export interface Mailbox {
  id: string;
  workflow: WorkflowRow;
  trigger: Trigger<EmailConfig>;
  connection: string;
  folder: string;
}

type Fate = MailRecord['status'] | 'gone';

const BY_UID = { uid: true };

export function readMailbox(
  app: App,
  mailbox: Mailbox,
  turn: MailboxTurn,
  signal: AbortSignal,
): Promise<void> {
  const { workflow, connection, folder } = mailbox;
  return withImap(app, workflow.workspace_id, connection, signal, async (client, account) => {
    const { uidValidity } = await client.mailboxOpen(folder);
    const numbering = app.vault.digest(`uids:${account}:${uidValidity}`);
    await queueNew(client, turn, numbering);
    await takeQueued(client, turn, (uid) => takeMessage(app, client, mailbox, { uid, numbering }));
  });
}

/** If a message fails, the others are still taken, and its error is thrown at the end. */
async function takeQueued(client: ImapFlow, turn: MailboxTurn, take: (uid: number) => Promise<Fate>) {
  const faults: unknown[] = [];
  for (let uid = await turn.next(); uid !== undefined; uid = await turn.next()) {
    try {
      const fate = await take(uid);
      if (fate === 'accepted') await client.messageFlagsAdd(String(uid), ['\\Seen'], BY_UID);
      if (fate !== 'deferred') await turn.done(uid);
    } catch (error) {
      if (!client.usable) throw error;
      faults.push(error);
    }
  }
  if (faults.length > 0) throw faults[0];
}

/** New mail is told by its UID and not by its flag, so a person who reads it first does not hide it. */
async function queueNew(client: ImapFlow, turn: MailboxTurn, numbering: string): Promise<void> {
  const { last_uid, checked_at } = turn.row;
  if (numbering === turn.row.numbering) {
    // A range that ends in * always holds the newest message, even when that lies before its start.
    const uids = (await search(client, { uid: `${last_uid + 1}:*` })).filter((uid) => uid > last_uid);
    return turn.found(numbering, uids.at(-1) ?? last_uid, uids);
  }
  const [newest = 0] = await search(client, { uid: '*' });
  const uids = await search(client, { seen: false });
  // After a renumbering, mail since the last look may have been read. Servers compare dates in their own zone.
  if (checked_at !== null) uids.push(...(await search(client, { since: new Date(checked_at - DAY) })));
  return turn.found(numbering, newest, uids);
}

async function search(client: ImapFlow, wanted: SearchObject): Promise<number[]> {
  // Some servers refuse * in an empty folder.
  if (client.mailbox && client.mailbox.exists === 0) return [];
  const uids = await client.search({ ...wanted, deleted: wanted.uid === '*' ? undefined : false }, BY_UID);
  if (!uids) throw new SheafError('imap_failed', 'The mail server could not search the folder.');
  return uids.sort((a, b) => a - b);
}

async function takeMessage(
  app: App,
  client: ImapFlow,
  { workflow, trigger }: Mailbox,
  { uid, numbering }: { uid: number; numbering: string },
): Promise<Fate> {
  const range = String(uid);
  const outline = await client.fetchOne(range, { size: true, envelope: true }, BY_UID);
  if (!outline) {
    if ((await search(client, { uid: range })).length === 0) return 'gone';
    throw notHandedOver(uid);
  }
  const { messageId = null, subject = '', from } = outline.envelope ?? {};
  const sender = from?.[0]?.address ?? null;
  const known = {
    fingerprint: `${numbering}:${uid}`,
    via: 'imap',
    messageId,
    from: sender,
    subject,
  } as const;
  if ((outline.size ?? 0) > MESSAGE_BYTES) return (await refuseTooLarge(app, workflow, known)).status;
  const { content } = await client.download(range, undefined, { ...BY_UID, chunkSize: MB });
  if (!content) throw notHandedOver(uid);
  try {
    const message = await receiveMessage(app, content, { via: 'imap', sender });
    return (await deliver(app, { workflow, triggers: [trigger] }, message)).status;
  } catch (error) {
    // Some servers only estimate a message's size.
    if (isTooLarge(error)) return (await refuseTooLarge(app, workflow, known)).status;
    throw error;
  } finally {
    content.destroy();
  }
}

function notHandedOver(uid: number): SheafError {
  return new SheafError('imap_failed', `The mail server did not hand over the message with UID ${uid}.`);
}
