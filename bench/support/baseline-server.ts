// The yardstick: the price check written by hand on Fastify and SQLite. It does the same durable work as the
// workflow (read the last price, write a changed one, record the run), with requests sharing commits.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import Fastify from 'fastify';

interface Order {
  sku: string;
  unitPrice: number;
}

const [folder = '.', port = '0'] = process.argv.slice(2);
const db = new Sqlite(path.join(folder, 'baseline.db'));
db.pragma('journal_mode = WAL');
db.pragma('synchronous = FULL');
db.exec(`
  create table prices (seq integer primary key, sku text not null, price real not null, written_at integer not null);
  create index prices_by_sku on prices (sku);
  create table runs (seq integer primary key, id text not null, input text not null, output text not null, at integer not null);
`);
const lastPrice = db.prepare<[string], { price: number }>(
  'select price from prices where sku = ? order by seq desc limit 1',
);
const addPrice = db.prepare('insert into prices (sku, price, written_at) values (?, ?, ?)');
const addRun = db.prepare('insert into runs (id, input, output, at) values (?, ?, ?, ?)');

function check(order: Order) {
  const previous = lastPrice.get(order.sku)?.price ?? null;
  if (previous !== order.unitPrice) addPrice.run(order.sku, order.unitPrice, Date.now());
  const run = { id: randomUUID(), status: 'completed', output: { previous } };
  addRun.run(run.id, JSON.stringify(order), JSON.stringify(run.output), Date.now());
  return run;
}

const waiting: { order: Order; resolve(run: object): void }[] = [];
const checkAll = db.transaction((orders: Order[]) => orders.map(check));

function commit(): void {
  const batch = waiting.splice(0);
  for (const [index, run] of checkAll(batch.map(({ order }) => order)).entries()) batch[index]?.resolve(run);
}

const server = Fastify();
server.get('/healthz', async () => 'ok');
server.post<{ Body: Order }>('/api/v1/workflows/price-watch/runs', ({ body: order }) => {
  if (waiting.length === 0) setImmediate(commit);
  return new Promise((resolve) => waiting.push({ order, resolve }));
});
await server.listen({ host: '127.0.0.1', port: Number(port) });
