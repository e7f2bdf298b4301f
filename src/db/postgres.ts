import { setTimeout as pause } from 'node:timers/promises';
import pg from 'pg';
import { type Database, DatabaseError, type Reader, type Transaction } from './database.js';
import { postgresDialect } from './dialect.js';
import type { Query } from './query.js';

const DEADLOCK_CODES = new Set(['40P01', '40001']);
const LONGEST_PAUSE_MS = 500;
const CURSOR_ROWS = 5_000;
const NAMED_STATEMENTS = 500;

// Times and counters are bigint columns, and all fit a double.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

export async function openPostgres(url: string): Promise<Database> {
  // Reads have their own pool, so that they still answer while every writer waits for a lock.
  const writers = createPool(url, 10);
  const readers = createPool(url, 5);
  return {
    read: readerOn(readers),
    transaction: (body) => transactionOn(writers, body),
    snapshot: (body) =>
      attempt(
        readers,
        body,
        'begin isolation level repeatable read read only; set local idle_in_transaction_session_timeout = 0',
      ),
    async scrub() {
      await send(writers, 'vacuum full store_entries');
    },
    async close() {
      await Promise.all([writers.end(), readers.end()]);
    },
  };
}

function createPool(connectionString: string, max: number): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    max,
    types,
    // A frozen process must not keep its row locks for ever.
    idle_in_transaction_session_timeout: 30_000,
  });
  // A connection that breaks is reported by the query that next uses it. Unheard, the event would end the process.
  const ignore = () => {};
  pool.on('error', ignore);
  pool.on('connect', (client) => client.on('error', ignore));
  return pool;
}

function readerOn(pool: pg.Pool): Reader {
  const all = async <Params, Row>(query: Query<Params, Row>, params?: Params) =>
    (await execute(pool, query, params)).rows as Row[];
  return {
    dialect: postgresDialect,
    all,
    first: async <Params, Row>(query: Query<Params, Row>, params?: Params) => (await all(query, params))[0],
    each: (query, params, visit) => transactionOn(pool, (tx) => tx.each(query, params, visit)),
  };
}

/**
 * A deadlock is rerun for as long as it takes, since each one lets another transaction finish. Left to chance,
 * a rerun can lose dozens of times to a stream of newcomers, so it takes alone the first lock that it shared,
 * which keeps them off the rows under it. Only the first: waiting for a second while holding one would
 * deadlock with transactions that want none of its rows, and their reruns would do the same to others.
 */
async function transactionOn<T>(pool: pg.Pool, body: (tx: Transaction) => Promise<T>): Promise<T> {
  let contested: string | undefined;
  const tryBody = async (tx: PostgresTransaction) => {
    if (contested !== undefined) await tx.lock(contested, 'exclusive');
    try {
      return await body(tx);
    } finally {
      contested ??= tx.firstSharedLock;
    }
  };
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(pool, tryBody);
    } catch (error) {
      if (!(error instanceof DatabaseError && DEADLOCK_CODES.has(error.code))) throw error;
      await pause(Math.random() * Math.min(20 * tries, LONGEST_PAUSE_MS));
    }
  }
}

async function attempt<T>(
  pool: pg.Pool,
  body: (tx: PostgresTransaction) => Promise<T>,
  begin = 'begin',
): Promise<T> {
  const client = await pool.connect().catch(fail);
  const tx = new PostgresTransaction(client);
  let result: T;
  try {
    await send(client, begin);
    result = await body(tx);
    const { command } = await send(client, 'commit');
    // PostgreSQL answers COMMIT with a quiet ROLLBACK if the body caught an error and carried on.
    if (command !== 'COMMIT') throw new DatabaseError(new Error('the transaction was rolled back'));
  } catch (error) {
    await client.query('rollback').then(
      () => client.release(),
      () => client.release(true),
    );
    throw error;
  }
  client.release();
  for (const callback of tx.callbacks) callback();
  return result;
}

class PostgresTransaction implements Transaction {
  readonly dialect = postgresDialect;
  readonly commit = {};
  readonly callbacks: (() => void)[] = [];
  firstSharedLock: string | undefined;

  constructor(private readonly client: pg.PoolClient) {}

  async all<Params, Row>(query: Query<Params, Row>, params?: Params): Promise<Row[]> {
    return (await execute(this.client, query, params)).rows;
  }

  async first<Params, Row>(query: Query<Params, Row>, params?: Params): Promise<Row | undefined> {
    return (await this.all(query, params))[0];
  }

  async each<Params, Row>(
    query: Query<Params, Row>,
    params: Params,
    visit: (row: Row) => void,
  ): Promise<void> {
    const { sql, bind } = query.statement(postgresDialect);
    await this.savepoint(async () => {
      await send(this.client, { text: `declare walk no scroll cursor for ${sql}`, values: bind(params) });
      for (let more = true; more; ) {
        const { rows } = await send(this.client, `fetch ${CURSOR_ROWS} from walk`);
        for (const row of rows) visit(row);
        more = rows.length === CURSOR_ROWS;
      }
      await send(this.client, 'close walk');
    });
  }

  async run<Params>(query: Query<Params, unknown>, params?: Params): Promise<number> {
    return (await execute(this.client, query, params)).rowCount ?? 0;
  }

  async savepoint<T>(body: () => Promise<T>): Promise<T> {
    const callbackCount = this.callbacks.length;
    await send(this.client, 'savepoint part');
    try {
      const result = await body();
      await send(this.client, 'release part');
      return result;
    } catch (error) {
      this.callbacks.length = callbackCount;
      await send(this.client, 'rollback to part; release part');
      throw error;
    }
  }

  async lock(name: string, mode: 'shared' | 'exclusive'): Promise<void> {
    if (mode === 'shared') this.firstSharedLock ??= name;
    const take = mode === 'shared' ? 'pg_advisory_xact_lock_shared' : 'pg_advisory_xact_lock';
    await send(this.client, { name: take, text: `select ${take}(hashtextextended($1, 0))`, values: [name] });
  }

  afterCommit(callback: () => void): void {
    this.callbacks.push(callback);
  }
}

const statementNames = new Map<string, string>();

function execute<Params>(on: pg.Pool | pg.PoolClient, query: Query<Params, unknown>, params?: Params) {
  const { sql, bind } = query.statement(postgresDialect);
  if (!statementNames.has(sql) && statementNames.size < NAMED_STATEMENTS) {
    statementNames.set(sql, `q${statementNames.size}`);
  }
  return send(on, { name: statementNames.get(sql), text: sql, values: bind(params as Params) });
}

function send(on: pg.Pool | pg.PoolClient, request: string | pg.QueryConfig): Promise<pg.QueryResult> {
  return on.query(request).catch(fail);
}

function fail(error: unknown): never {
  throw new DatabaseError(error);
}
