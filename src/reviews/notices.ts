import type { Connections } from '../connections/connections.js';
import { sendMail } from '../connections/mail.js';
import { type Clock, MINUTE, SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Log } from '../core/log.js';
import type { Codec } from '../crypto/codec.js';
import type { Database } from '../db/database.js';
import { query } from '../db/query.js';
import type { Network } from '../net/network.js';
import type { Links } from '../runs/links.js';
import { getReview, type JoinedReview, updatePending } from './review-rows.js';
import type { ReviewTask } from './task.js';

/** A notice that could not be sent, or whose sender died, is tried again after this long. */
const RETRY_MS = 5 * MINUTE;

interface Post {
  db: Database;
  codec: Codec;
  clock: Clock;
  log: Log;
  links: Links;
  connections: Connections;
  network: Network;
}

const selectDue = query((db, { now }: { now: number }) =>
  db
    .selectFrom('reviews')
    .select(['id', 'workspace_id'])
    .where('notice_at', '<=', now)
    .orderBy('notice_at')
    .limit(100),
);
const postpone = query((db, { id, now, until }: { id: string; now: number; until: number }) =>
  db.updateTable('reviews').set({ notice_at: until }).where('id', '=', id).where('notice_at', '<=', now),
);

/** Mails the notices and reminders that are due. A mail server's trouble never fails or delays a review. */
export async function sendDueNotices(post: Post, signal?: AbortSignal): Promise<void> {
  const { db, clock, log } = post;
  // A silent server costs a time-out, which other workspaces' notices should wait for only once.
  const troubled = new Set<string>();
  for (const { id, workspace_id } of await db.read.all(selectDue, { now: clock.now() })) {
    if (signal?.aborted) return;
    const claimed = await db.transaction((tx) =>
      tx.run(postpone, { id, now: clock.now(), until: clock.now() + RETRY_MS }),
    );
    if (claimed === 0 || troubled.has(workspace_id)) continue;
    try {
      await sendNotice(post, await getReview(db.read, workspace_id, id), signal);
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      if (error.transient) troubled.add(workspace_id);
      log.warn(
        { reviewId: id, code: error.code },
        'A review notice could not be sent, and will be tried again',
      );
    }
  }
}

async function sendNotice(post: Post, review: JoinedReview, signal?: AbortSignal): Promise<void> {
  const task = post.codec.decode<ReviewTask>(review.task);
  if (!task.notify) return;
  const { connection, remindAfterSeconds } = task.notify;
  const to = review.assignee ? [review.assignee] : task.notify.to;
  const subject = `${review.notices > 0 ? 'Reminder: review' : 'Review'} needed in ${review.slug}${review.name ? `: ${review.name}` : ''}`;
  // Mail is not encrypted, so a sensitive run's notice says no more than where to look.
  const details = review.sealed ? [] : [task.instructions, ...task.reasons.slice(0, 10).map(describe)];
  const text = [...details.filter(Boolean), `Open the review: ${post.links.toReview(review.id)}`].join(
    '\n\n',
  );
  const messageId = `<review.${review.id}.${review.notices}@sheaf.invalid>`;
  if (to.length > 0)
    await sendMail(post, review.workspace_id, connection, { to, subject, text, messageId }, signal);
  const next =
    remindAfterSeconds === null ? null : post.clock.now() + Math.round(remindAfterSeconds * SECOND);
  await post.db.transaction((tx) =>
    updatePending(tx, review.id, { notice_at: next, notices: review.notices + 1 }),
  );
}

function describe({ path, message }: ReviewTask['reasons'][number]): string {
  return path ? `${path}: ${message}` : message;
}
