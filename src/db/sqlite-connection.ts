import Sqlite from 'better-sqlite3';
import { DatabaseError, type Reader } from './database.js';
import { sqliteDialect } from './dialect.js';
import type { Query } from './query.js';

const CACHED_STATEMENTS = 500;

/** One handle on the file, with its prepared statements. */
export class SqliteConnection implements Reader {
  readonly dialect = sqliteDialect;
  readonly handle: Sqlite.Database;
  private readonly statements = new Map<string, Sqlite.Statement>();

  constructor(file: string, options: Sqlite.Options) {
    this.handle = guarded(() => new Sqlite(file, options));
  }

  async all<Params, Row>(query: Query<Params, Row>, params?: Params): Promise<Row[]> {
    return this.use(query, params, (statement, values) => statement.all(values) as Row[]);
  }

  async first<Params, Row>(query: Query<Params, Row>, params?: Params): Promise<Row | undefined> {
    return this.use(query, params, (statement, values) => statement.get(values) as Row | undefined);
  }

  async each<Params, Row>(
    query: Query<Params, Row>,
    params: Params,
    visit: (row: Row) => void,
  ): Promise<void> {
    this.use(query, params, (statement, values) => {
      for (const row of statement.iterate(values)) visit(row as Row);
    });
  }

  async run<Params>(query: Query<Params, unknown>, params?: Params): Promise<number> {
    return this.use(query, params, (statement, values) => statement.run(values).changes);
  }

  execute(sql: string): void {
    guarded(() => this.prepared(sql).run());
  }

  pragma(text: string): void {
    guarded(() => this.handle.pragma(text));
  }

  private use<Params, T>(
    query: Query<Params, unknown>,
    params: Params | undefined,
    action: (statement: Sqlite.Statement, values: unknown[]) => T,
  ): T {
    const { sql, bind } = query.statement(sqliteDialect);
    return guarded(() => action(this.prepared(sql), bind(params as Params)));
  }

  private prepared(sql: string): Sqlite.Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      if (this.statements.size >= CACHED_STATEMENTS) this.statements.clear();
      statement = this.handle.prepare(sql);
      this.statements.set(sql, statement);
    }
    return statement;
  }
}

function guarded<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof Sqlite.SqliteError ? new DatabaseError(error) : error;
  }
}
