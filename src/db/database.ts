import { messageOf } from '../core/errors.js';
import type { Dialect } from './dialect.js';
import type { Query } from './query.js';

type Arguments<Params> = [Params] extends [undefined] ? [] : [params: NoInfer<Params>];

export interface Reader {
  readonly dialect: Dialect;
  all<Params, Row>(query: Query<Params, Row>, ...params: Arguments<Params>): Promise<Row[]>;
  first<Params, Row>(query: Query<Params, Row>, ...params: Arguments<Params>): Promise<Row | undefined>;
  /** Visits the rows of one snapshot in constant memory. `visit` must not use the database. */
  each<Params, Row>(
    query: Query<Params, Row>,
    params: NoInfer<Params>,
    visit: (row: Row) => void,
  ): Promise<void>;
}

export interface Transaction extends Reader {
  /** Stands for the commit. It is the same object for transactions that share one. */
  readonly commit: object;
  /** Gives the number of rows changed. */
  run<Params>(query: Query<Params, unknown>, ...params: Arguments<Params>): Promise<number>;
  /** Undoes what `body` wrote if it throws, and leaves the transaction usable. */
  savepoint<T>(body: () => Promise<T>): Promise<T>;
  /** Holds a named lock until the commit. For a few locks a transaction: PostgreSQL's lock table is small. */
  lock(name: string, mode: 'shared' | 'exclusive'): Promise<void>;
  /** Runs once the transaction is on disk, and never if it is not. */
  afterCommit(callback: () => void): void;
}

export interface Database {
  /** Sees committed data only, and never waits for a writer. */
  readonly read: Reader;
  /**
   * Resolves once the commit is on disk. `body` may be run again after a deadlock, and must await nothing
   * but its own handle: on SQLite every other writer waits for it.
   */
  transaction<T>(body: (tx: Transaction) => Promise<T>): Promise<T>;
  /** Runs `body` on the data as it stands now, whatever is committed meanwhile. It holds up no writer. */
  snapshot<T>(body: (reader: Reader) => Promise<T>): Promise<T>;
  /** Rewrites the files so that deleted values do not linger in free space. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

// PostgreSQL's classes 22, 23, 42 and 54 are bad data, constraints, bad statements and built-in limits.
const LASTING_FAULT = /^(SQLITE_(CONSTRAINT|ERROR|MISMATCH|TOOBIG|RANGE)|22|23|42|54)/;

/** The database itself failed. This is never a step's fault, so it undoes the commit instead of failing the step. */
export class DatabaseError extends Error {
  override readonly name = 'DatabaseError';
  readonly code: string;
  /** The same work may succeed later. It is not so for a broken constraint or a wrong statement. */
  readonly passing: boolean;

  constructor(cause: unknown) {
    const code = String((cause as { code?: unknown } | undefined)?.code ?? 'unknown');
    const diskFull = code === 'SQLITE_FULL' || code === '53100';
    const message = diskFull
      ? 'The disk that holds the database is full, so nothing was saved. Work goes on once there is room.'
      : `The database failed: ${messageOf(cause)}`;
    super(message, { cause });
    this.code = code;
    this.passing = !LASTING_FAULT.test(code);
  }
}
