import { setTimeout as pause } from 'node:timers/promises';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { chain, loop, node, save, set, withStore } from '../support/flows.js';
import { allowing, httpFake } from '../support/http-fake.js';
import { available } from '../support/needs.js';
import { eventually } from '../support/outside.js';
import { findPostgres, startPostgres } from '../support/postgres.js';
import { installation, REDIS, seededRandom, startRedis } from '../support/services.js';

/** The long run, by hand: FAULT_RUNS=5000 npx vitest run test/durability/cluster */
const RUNS = Number(process.env.FAULT_RUNS ?? 200);
const POSTGRES = findPostgres();

const workflowFor = (url) =>
  chain(
    {
      before: set({ n: '{{start.payload.n}}' }, { key: 'before-{{start.payload.n % 20}}' }),
      // The timer takes the run off the server and through the queue.
      pause: node('wait', { seconds: 0.05 }),
      post: node('http', { url, method: 'POST', body: '{{start.payload}}' }, { retry: { attempts: 10 } }),
      each: loop('[1, 2]', { held: set({ n: '{{start.payload.n}}' }, { key: 'item-{{payload.item}}' }) }),
      count: save({ n: 1 }, { key: 'count', mode: 'increment' }),
    },
    withStore(),
  );

async function onDatabase(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(statement).finally(() => client.end())).rows;
}

/** Sends until the run is accepted, as a careful client does. */
async function submit(sheaf, n) {
  for (;;) {
    const reply = await sheaf.call('POST', '/workflows/test/runs', { n }, { 'idempotency-key': `run-${n}` });
    if (reply.status < 300) return reply.body.id;
    expect(reply.status).toBe(503);
    await pause(100);
  }
}

async function faultRun(queueOn) {
  const random = seededRandom();
  const postgres = await startPostgres(POSTGRES);
  onTestFinished(() => postgres.stop());
  const redis = queueOn === 'Redis' ? await startRedis() : undefined;
  const erp = await httpFake(() => pause(100 + random() * 400).then(() => [200, {}]));
  const sheaf = await installation({
    ...allowing(erp),
    SHEAF_DATABASE_URL: postgres.url,
    SHEAF_REDIS_URL: redis?.url,
  });
  const [, ...workers] = await Promise.all([
    sheaf.serve([workflowFor(erp.url)]),
    sheaf.work(),
    sheaf.work(),
    sheaf.work(),
  ]);

  const accepted = [];
  const owners = async () => (await onDatabase(postgres.url, 'select id from runners')).length;
  async function load(count) {
    const numbers = Array.from({ length: count }, (_, at) => accepted.length + at);
    const sender = async () => {
      for (let n = numbers.shift(); n !== undefined; n = numbers.shift())
        accepted[n] = await submit(sheaf, n);
    };
    await Promise.all(Array.from({ length: 8 }, sender));
  }
  /** Strikes while a fifth of the runs are on their way. */
  async function during(fault) {
    const posted = erp.requests.length;
    await Promise.all([
      load(RUNS / 5),
      eventually(() => erp.requests.length > posted + 10 + random() * 10).then(fault),
    ]);
  }
  async function killOne() {
    const at = 1 + Math.floor(random() * 2);
    await workers[at].kill();
    workers[at] = await sheaf.work();
  }

  await during(() => workers[0].child.kill('SIGSTOP'));
  await during(killOne);
  await during(() => (redis ? redis.empty() : onDatabase(postgres.url, 'truncate bullmq.job cascade')));
  await during(() => postgres.restart());
  await during(killOne);
  // The frozen worker thaws only once the others have found it and the two killed ones dead.
  await eventually(async () => (await pause(500).then(owners)) <= 3);
  workers[0].child.kill('SIGCONT');

  for (const id of accepted)
    expect((await sheaf.call('GET', `/runs/${id}?wait=60`)).body.status).toBe('completed');
  await eventually(async () => (await pause(500).then(owners)) === 4);
  const entries = await sheaf.all('/stores/s/entries');
  const under = (prefix) =>
    entries
      .filter(({ key }) => key.startsWith(prefix))
      .map(({ value }) => value.n)
      .sort((a, b) => a - b);
  const all = accepted.map((_, n) => n);
  expect([under('before'), under('item-1'), under('item-2'), under('count')]).toEqual([
    all,
    all,
    all,
    [RUNS],
  ]);
  expect(await sheaf.all('/runs')).toHaveLength(RUNS);
  expect(new Set(erp.requests.map(({ headers }) => headers['idempotency-key'])).size).toBe(RUNS);
}

const queues = [
  ...(available(POSTGRES, 'PostgreSQL', 'the cluster fault runs') ? ['PostgreSQL'] : []),
  ...(POSTGRES && available(REDIS, 'Redis', 'the cluster fault run on Redis') ? ['Redis'] : []),
];

test.runIf(queues.length > 0).each(queues)(
  'with the queue on %s, no run is lost and no write doubled while workers die and freeze, the queue is emptied and the database restarts',
  faultRun,
  900_000,
);
