import { SECOND } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import type { Services } from '../engine/services.js';
import { countRuns } from './usage.js';

const QUEUED_RUNS = 100_000;
const RETRY_AFTER_MS = 30 * SECOND;

interface Count {
  takenAt: number;
  counted: Promise<number>;
  /** Queued through this process since. */
  added: number;
}

/** Counting a long queue takes milliseconds, so it is done once a second and kept up in between. */
export class QueueLimit {
  private readonly counts = new Map<string, Count>();

  constructor(
    private readonly app: Pick<Services, 'db' | 'clock'>,
    private readonly limit = QUEUED_RUNS,
  ) {}

  /** The refusal that a new run would meet, if any. */
  async refusal(workspaceId: string): Promise<SheafError | undefined> {
    const count = this.current(workspaceId);
    if ((await count.counted) + count.added < this.limit) return undefined;
    const message = `The workspace has reached the limit of ${this.limit.toLocaleString('en')} queued runs. Send this again later.`;
    return new SheafError('queue_full', message, { retryAfterMs: RETRY_AFTER_MS });
  }

  queued(workspaceId: string): void {
    const count = this.counts.get(workspaceId);
    if (count) count.added++;
  }

  private current(workspaceId: string): Count {
    const now = this.app.clock.now();
    const known = this.counts.get(workspaceId);
    if (known && now - known.takenAt < SECOND) return known;
    const count = { takenAt: now, counted: countRuns(this.app.db.read, workspaceId, 'queued'), added: 0 };
    this.counts.set(workspaceId, count);
    return count;
  }
}
