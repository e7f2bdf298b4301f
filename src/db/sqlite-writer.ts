import { setImmediate as nextTurn, setTimeout as pause } from 'node:timers/promises';
import { DatabaseError, type Transaction } from './database.js';
import { sqliteDialect } from './dialect.js';
import type { Query } from './query.js';
import type { SqliteConnection } from './sqlite-connection.js';

// These three pace the process against the real world, so they do not use the injected clock.
const LONGEST_BATCH_MS = 50;
const LOCK_POLL_MS = 2;
const LOCK_PATIENCE_MS = 120_000;

interface Job {
  body(tx: Transaction): Promise<unknown>;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/**
 * Runs transaction bodies one at a time. Those that arrive together share one commit, and so one fsync,
 * each inside its own savepoint. Nobody hears of success before that commit is on disk.
 */
export class SqliteWriter {
  private readonly waiting: Job[] = [];
  private draining: Promise<void> | undefined;

  constructor(private readonly connection: SqliteConnection) {}

  transaction<T>(body: (tx: Transaction) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.waiting.push({ body, resolve, reject });
      this.draining ??= this.drain();
    });
  }

  /** For statements that cannot run inside a transaction. */
  async whenIdle(action: () => void): Promise<void> {
    while (this.draining) await this.draining;
    action();
  }

  private async drain(): Promise<void> {
    do {
      await nextTurn();
      await this.commitBatch();
    } while (this.waiting.length > 0);
    this.draining = undefined;
  }

  private async commitBatch(): Promise<void> {
    try {
      await this.begin();
    } catch (error) {
      for (const job of this.waiting.splice(0)) job.reject(error);
      return;
    }
    const batch: Job[] = [];
    const replies: (() => void)[] = [];
    try {
      const deadline = performance.now() + LONGEST_BATCH_MS;
      for (const job of this.waiting) {
        batch.push(job);
        replies.push(await this.runJob(job, batch));
        if (performance.now() > deadline) break;
      }
      this.connection.execute('commit');
    } catch (error) {
      if (this.connection.handle.inTransaction) this.connection.execute('rollback');
      replies.splice(0, replies.length, ...batch.map((job) => () => job.reject(error)));
    }
    this.waiting.splice(0, batch.length);
    for (const reply of replies) reply();
  }

  /** SQLite's own busy handler would block the event loop while another process writes, so we poll. */
  private async begin(): Promise<void> {
    const deadline = performance.now() + LOCK_PATIENCE_MS;
    for (;;) {
      try {
        return this.connection.execute('begin immediate');
      } catch (error) {
        const busy = error instanceof DatabaseError && error.code.startsWith('SQLITE_BUSY');
        if (!busy || performance.now() > deadline) throw error;
        await pause(LOCK_POLL_MS);
      }
    }
  }

  private async runJob(job: Job, commit: object): Promise<() => void> {
    const tx = new SqliteTransaction(this.connection, commit);
    try {
      const result = await tx.savepoint(() => job.body(tx));
      return () => {
        job.resolve(result);
        for (const callback of tx.callbacks) callback();
      };
    } catch (error) {
      // After a full disk or an I/O error SQLite has undone the whole batch by itself.
      if (!this.connection.handle.inTransaction) throw error;
      return () => job.reject(error);
    }
  }
}

class SqliteTransaction implements Transaction {
  readonly dialect = sqliteDialect;
  readonly callbacks: (() => void)[] = [];

  constructor(
    private readonly connection: SqliteConnection,
    readonly commit: object,
  ) {}

  all<Params, Row>(query: Query<Params, Row>, params?: Params): Promise<Row[]> {
    return this.connection.all(query, params);
  }

  first<Params, Row>(query: Query<Params, Row>, params?: Params): Promise<Row | undefined> {
    return this.connection.first(query, params);
  }

  each<Params, Row>(query: Query<Params, Row>, params: Params, visit: (row: Row) => void): Promise<void> {
    return this.connection.each(query, params, visit);
  }

  run<Params>(query: Query<Params, unknown>, params?: Params): Promise<number> {
    return this.connection.run(query, params);
  }

  async savepoint<T>(body: () => Promise<T>): Promise<T> {
    const callbackCount = this.callbacks.length;
    this.connection.execute('savepoint part');
    try {
      return await body();
    } catch (error) {
      this.callbacks.length = callbackCount;
      if (this.connection.handle.inTransaction) this.connection.execute('rollback to part');
      throw error;
    } finally {
      if (this.connection.handle.inTransaction) this.connection.execute('release part');
    }
  }

  async lock(): Promise<void> {
    // The write lock on the file already excludes everyone.
  }

  afterCommit(callback: () => void): void {
    this.callbacks.push(callback);
  }
}
