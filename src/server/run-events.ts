import { hasEnded, type RunRecord } from '../api/runs.js';
import { type Clock, SECOND } from '../core/clock.js';

/** Proxies close a connection that has been silent for a minute or so. */
const KEEP_ALIVE_MS = 15 * SECOND;

/** A run's records as server-sent events, leaving out those that say nothing new. */
export async function* runEvents(
  records: AsyncIterable<RunRecord>,
  clock: Clock,
  mayRead: (run: RunRecord) => boolean,
) {
  let last = '';
  let sentAt = clock.now();
  for await (const record of records) {
    if (!mayRead(record)) return;
    const data = JSON.stringify(record);
    if (data !== last || clock.now() - sentAt >= KEEP_ALIVE_MS) {
      yield data === last ? ':\n\n' : `event: run\ndata: ${data}\n\n`;
      last = data;
      sentAt = clock.now();
    }
    if (hasEnded(record)) {
      yield 'event: end\ndata: {}\n\n';
      return;
    }
  }
}
