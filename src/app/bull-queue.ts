import { createPostgresBackend, Queue, Worker } from 'bullmq';
import { messageOf } from '../core/errors.js';
import type { Log } from '../core/log.js';
import type { RunQueue } from '../engine/queue.js';

/** A job only claims its run and hands it to the crew, so a few at a time keep a process full. */
const JOBS_AT_ONCE = 16;
const ONCE = { removeOnComplete: true, removeOnFail: true };

export interface QueuePlace {
  databaseUrl: string;
  redisUrl: string | undefined;
  /** Keeps installations that share a Redis or a database apart. */
  name: string;
}

type Job = { runId: string };

/** BullMQ, on Redis if there is one and otherwise on the same PostgreSQL as the data. */
export async function openBullQueue(place: QueuePlace, log: Log): Promise<RunQueue> {
  const { queue, startWorker } = place.redisUrl
    ? onRedis(place.name, place.redisUrl)
    : onPostgres(place.name, place.databaseUrl);
  let lastComplaint = 0;
  const complain = (error: unknown) => {
    // A queue that is down reports every attempt to reconnect.
    if (performance.now() - lastComplaint < 10_000 && lastComplaint > 0) return;
    lastComplaint = performance.now();
    log.warn(
      { reason: messageOf(error) },
      'The queue cannot be reached. Runs are safe, and go on more slowly',
    );
  };
  queue.on('error', complain);
  let worker: ReturnType<typeof startWorker> | undefined;
  return {
    async add(jobs, now) {
      const bulk = jobs.map(({ runId, wakeAt }) => ({
        name: 'advance',
        data: { runId },
        opts: { ...ONCE, jobId: `${runId}-${wakeAt}`, delay: Math.max(wakeAt - now, 0) },
      }));
      await queue.addBulk(bulk).catch(complain);
    },
    async consume(advance) {
      worker = startWorker(({ data }) => advance(data.runId));
      worker.on('error', complain);
    },
    async close() {
      await worker?.close(true).catch(complain);
      await queue.close().catch(complain);
    },
  };
}

type Handler = (job: { data: Job }) => Promise<void>;

function onRedis(name: string, url: string) {
  return {
    queue: new Queue<Job>(name, { connection: { url, enableOfflineQueue: false } }),
    startWorker: (handle: Handler) =>
      new Worker<Job>(name, handle, { connection: { url }, concurrency: JOBS_AT_ONCE }),
  };
}

function onPostgres(name: string, databaseUrl: string) {
  // Options in the address would override the search path that keeps the queue in a schema of its own.
  const connectionString = databaseUrl.replace(/([?&])options=[^&]*&?/, '$1');
  const connection = { connectionString, migrate: true, max: 4 };
  return {
    queue: new Queue(name, { connection }, createPostgresBackend) as unknown as Queue<Job>,
    startWorker: (handle: Handler) =>
      new Worker(
        name,
        handle,
        { connection, concurrency: JOBS_AT_ONCE },
        createPostgresBackend,
      ) as unknown as Worker<Job>,
  };
}
