import {
  type ColumnDefinitionBuilder,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type RawBuilder,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  sql,
} from 'kysely';
import type { Tables } from './tables.js';

export type Sql = Kysely<Tables>;

/** All that queries and migrations need to know about how the two databases differ. */
export interface Dialect {
  name: 'sqlite' | 'postgres';
  /** Builds SQL only. Our own drivers run it, because they share commits and cache statements. */
  builder: Sql;
  /** A column type for text that sorts by code point. */
  text: RawBuilder<unknown>;
  /** A primary key that the database numbers upwards. */
  serial: { type: RawBuilder<unknown>; column(column: ColumnDefinitionBuilder): ColumnDefinitionBuilder };
  /** A transaction excludes all others, so it needs no row locks. */
  singleWriter: boolean;
  /** Goes at the end of a select to hold its rows until the commit. SQLite's single writer holds them all. */
  forUpdate: RawBuilder<unknown>;
}

export const sqliteDialect: Dialect = {
  name: 'sqlite',
  builder: new Kysely({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  }),
  text: sql`text`,
  serial: { type: sql`integer`, column: (column) => column.primaryKey() },
  singleWriter: true,
  forUpdate: sql``,
};

export const postgresDialect: Dialect = {
  name: 'postgres',
  builder: new Kysely({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => new DummyDriver(),
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new PostgresQueryCompiler(),
    },
  }),
  text: sql`text collate "C"`,
  serial: { type: sql`bigint`, column: (column) => column.generatedByDefaultAsIdentity().primaryKey() },
  singleWriter: false,
  forUpdate: sql`for update`,
};
