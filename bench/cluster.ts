import fs from 'node:fs';
import path from 'node:path';
import { createPostgresBackend, Queue, Worker } from 'bullmq';
import { sql } from 'kysely';
import type { App } from '../src/app/app.js';
import { raw } from '../src/db/copy.js';
import type { WorkflowRow } from '../src/db/tables/workspaces.js';
import type { ReceivedFile } from '../src/documents/catalog.js';
import { chain, node } from '../test/support/flows.js';
import { makePdf, pageOfLines } from '../test/support/pdf.js';
import { createSchema, findPostgres, startPostgres } from '../test/support/postgres.js';
import { apply, completed, run, withApp } from './support/in-process.js';
import { orderOf, PRICE_CHECKS, PRICE_WATCH, sendOrders } from './support/load.js';
import { type Figure, inFolder, millisecondsOf, shown, sideBySide } from './support/measure.js';
import { COMMAND, launch, startSheaf, stop } from './support/processes.js';
import { takeover } from './takeover.js';

const SCANS = 12;

type ClusterEnv = Record<'SHEAF_DATABASE_URL' | 'SHEAF_SECRET_KEY', string>;

export async function benchCluster(): Promise<Figure[]> {
  const bin = findPostgres();
  if (!bin) return [{ name: 'Cluster', measured: 'left out: PostgreSQL is not installed' }];
  const postgres = await startPostgres(bin);
  const emptyData = async (): Promise<ClusterEnv> => ({
    SHEAF_DATABASE_URL: await createSchema(postgres.url),
    SHEAF_SECRET_KEY: 'a secret key that is only for the benchmark',
  });
  try {
    return await inFolder(async (folder) => [
      await throughput(folder, await emptyData(), postgres.url),
      await takeover(folder, await emptyData()),
      await ocrScaling(folder, await emptyData()),
      await latencyWhenFull(folder, await emptyData(), await emptyData()),
    ]);
  } finally {
    postgres.stop();
  }
}

async function throughput(folder: string, env: ClusterEnv, url: string): Promise<Figure> {
  const flow = path.join(folder, 'price-watch.json');
  fs.writeFileSync(flow, JSON.stringify(PRICE_WATCH));
  const sheaf = await startSheaf(folder, [flow], env);
  await sendOrders(sheaf.origin, { ...PRICE_CHECKS, seconds: 3 });
  const ours = await sendOrders(sheaf.origin, { ...PRICE_CHECKS, seconds: 6 }).finally(() => sheaf.stop());
  const jobs = await emptyJobsPerSecond(url);
  return {
    name: 'Price watch over HTTP on PostgreSQL, against empty BullMQ jobs',
    measured: `${shown(ours / jobs, 2)} (${shown(ours)}/s, ${shown(jobs)}/s)`,
    target: 'at least 0.5',
    met: ours >= jobs / 2,
  };
}

/** Sixteen producers, each waiting for its job to be taken before it adds the next, as the HTTP clients do. */
async function emptyJobsPerSecond(connectionString: string): Promise<number> {
  const connection = { connectionString, migrate: true };
  const taken: (() => void)[] = [];
  const queue = new Queue('empty', { connection }, createPostgresBackend);
  await queue.waitUntilReady();
  const worker = new Worker(
    'empty',
    async ({ data }) => taken[data.producer]?.(),
    { connection, concurrency: 16 },
    createPostgresBackend,
  );
  const produce = async (producer: number, jobs: number) => {
    for (let job = 0; job < jobs; job++) {
      await new Promise<void>((resolve, reject) => {
        taken[producer] = resolve;
        queue.add('empty', { producer }, { removeOnComplete: true }).catch(reject);
      });
    }
  };
  const round = (jobs: number) =>
    millisecondsOf(() => Promise.all(Array.from({ length: 16 }, (_, producer) => produce(producer, jobs))));
  await round(50);
  const time = await round(150);
  await Promise.all([worker.close(), queue.close()]);
  return (16 * 150 * 1000) / time;
}

async function readScans(app: App, workflow: WorkflowRow, batch: string, count: number): Promise<number> {
  const files: ReceivedFile[] = [];
  for (let scan = 0; scan < count; scan++) {
    const lines = Array.from(
      { length: 25 },
      (_, line) => `Batch ${batch} page ${scan} line ${line}: hex bolts, 12 at 4.50 each`,
    );
    files.push(await app.documents.receive('scan.pdf', await makePdf([pageOfLines(lines)])));
  }
  const all = files.map((document) => async () => {
    const state = await app.db.transaction((tx) => app.engine.intake.enqueue(tx, { workflow, document }));
    await completed(app, state.toRecord());
  });
  return millisecondsOf(() => Promise.all(all.map((read) => read())));
}

function ocrScaling(folder: string, env: ClusterEnv): Promise<Figure> {
  return withApp(folder, { env, advances: 'none' }, async (app) => {
    const workflow = await apply(app, chain({ read: node('parse', { ocr: 'always' }) }));
    const workers = [];
    const times: number[] = [];
    try {
      for (const count of [1, 2]) {
        workers.push(launch([COMMAND, 'worker', '--data', folder], { ...env, SHEAF_DOCUMENT_WORKERS: '1' }));
        await readScans(app, workflow, `warm ${count}`, 3 * count);
        times.push(await readScans(app, workflow, `timed ${count}`, SCANS));
      }
    } finally {
      await Promise.all(workers.map(stop));
    }
    const [one = 0, two = 0] = times;
    return {
      name: 'OCR, two single-threaded workers against one',
      measured: `${shown(one / two, 2)} times as fast (${shown(two / SCANS)} ms, ${shown(one / SCANS)} ms a page)`,
      target: 'at least 1.7 times',
      met: one >= 1.7 * two,
    };
  });
}

/** Copies one real run and its journal, under ids that sort before those to come, as old runs' do. */
async function storeCopies({ db }: App, id: string, count: number): Promise<void> {
  const copyId = sql`'00000000-0000-7000-8000-' || lpad(n::text, 12, '0')`;
  const copies = (table: string, key: string, changes: unknown) =>
    raw(sql`insert into ${sql.table(table)} select copy.* from ${sql.table(table)} one, generate_series(1, ${sql.lit(count)}) n,
      jsonb_populate_record(one, ${changes}) copy where one.${sql.ref(key)} = ${id}`);
  await db.transaction(async (tx) => {
    await tx.run(copies('runs', 'id', sql`jsonb_build_object('id', ${copyId}, 'chain_id', ${copyId})`));
    await tx.run(copies('journal', 'run_id', sql`jsonb_build_object('run_id', ${copyId})`));
    await tx.run(raw(sql`analyze runs, journal`));
  });
  await db.transaction((tx) => tx.run(raw(sql`checkpoint`)));
}

function latencyWhenFull(folder: string, emptyEnv: ClusterEnv, fullEnv: ClusterEnv): Promise<Figure> {
  return withApp(folder, { env: emptyEnv }, (empty) =>
    withApp(folder, { env: fullEnv }, async (full) => {
      const [onEmpty, onFull] = [await apply(empty, PRICE_WATCH), await apply(full, PRICE_WATCH)];
      await storeCopies(full, (await run(full, onFull, orderOf(0))).id, 1_000_000);
      let n = 1;
      const [before = 0, after = 0] = await sideBySide(
        400,
        () => run(empty, onEmpty, orderOf(n++)),
        () => run(full, onFull, orderOf(n++)),
      );
      return {
        name: 'Latency of a run with a million stored, against none',
        measured: `${shown(after / before, 2)} times (${shown(after, 1)} ms, ${shown(before, 1)} ms)`,
        target: 'at most 1.5 times',
        met: after <= 1.5 * before,
      };
    }),
  );
}
