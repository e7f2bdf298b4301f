export interface IntakeTables {
  schedules: ScheduleRow;
  mail: MailRow;
  mailboxes: MailboxRow;
  /** Messages that were seen in a mailbox and are not yet dealt with. */
  mailbox_queue: { mailbox_id: string; uid: number; attempts: number; due_at: number };
}

/** A schedule has a row only while its workflow is live, so a pause leaves nothing to catch up on. */
export interface ScheduleRow {
  workflow_id: string;
  node: string;
  /** The cron expression and time zone that `next_at` was worked out from. */
  rule: string;
  next_at: number;
}

/** One row for each message and workflow, however often the message came. */
export interface MailRow {
  id: string;
  workspace_id: string;
  workflow_id: string;
  fingerprint: string;
  status: 'accepted' | 'refused' | 'deferred';
  deliveries: number;
  received_at: number;
  /** Always sealed: a subject may quote what a sensitive store holds. */
  details: string;
}

/** How far one trigger has read one IMAP folder. */
export interface MailboxRow {
  id: string;
  workflow_id: string;
  /** Stands for the account and the folder's UIDVALIDITY. UIDs mean nothing once it changes. */
  numbering: string | null;
  last_uid: number;
  /** When to look next. While a server is looking, it is the end of that server's lease. */
  due_at: number;
  holder: string | null;
  checked_at: number | null;
  problem: string | null;
}
