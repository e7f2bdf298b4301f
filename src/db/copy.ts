import { sql } from 'kysely';
import type { Reader, Transaction } from './database.js';
import { type Query, query } from './query.js';

type Row = Record<string, unknown>;

/** Both databases take at least this many parameters in one statement. */
const MOST_PARAMETERS = 30_000;
const MOST_BATCH_BYTES = 8_000_000;
const ROWS_PER_READ = 200;

export interface TableShape {
  name: string;
  key: string[];
  /** The column that the database numbers by itself. */
  serial: string | undefined;
}

/** A statement that Kysely's builders cannot express. */
export function raw<Result = Row>(fragment: ReturnType<typeof sql<Result>>): Query<undefined, Result> {
  return query((db) => ({ compile: () => fragment.compile(db) }));
}

/**
 * The tables of a SQLite database in the order they were made, which puts each after those it refers to.
 * Asking the database means that a table added later can never be left out of a backup.
 */
export async function tablesOf(sqlite: Reader): Promise<TableShape[]> {
  const tables = await sqlite.all(
    raw(
      sql<{
        name: string;
      }>`select name from sqlite_master where type = 'table' and name not like 'sqlite_%' order by rowid`,
    ),
  );
  const shapes: TableShape[] = [];
  for (const { name } of tables) {
    const key = await sqlite.all(
      raw(
        sql<{
          name: string;
          type: string;
        }>`select name, type from pragma_table_info(${name}) where pk > 0 order by pk`,
      ),
    );
    const serial = key.length === 1 && key[0]?.type.toLowerCase() === 'integer' ? key[0].name : undefined;
    shapes.push({ name, key: key.map((column) => column.name), serial });
  }
  return shapes;
}

/** Copies every row of a table, between databases of either kind, holding one batch in memory. */
export async function copyTable(from: Reader, to: Transaction, table: TableShape): Promise<void> {
  const key = sql.join(table.key.map((column) => sql.ref(column)));
  let last: Row | undefined;
  for (;;) {
    const after = last
      ? sql`where (${key}) > (${sql.join(table.key.map((column) => last?.[column]))})`
      : sql``;
    const rows = await from.all(
      raw(
        sql<Row>`select * from ${sql.table(table.name)} ${after} order by ${key} limit ${sql.lit(ROWS_PER_READ)}`,
      ),
    );
    if (rows.length === 0) break;
    for (const batch of batchesOf(rows))
      await to.run(query((db) => db.insertInto(table.name as never).values(batch as never)));
    last = rows.at(-1);
  }
  if (table.serial && last && to.dialect.name === 'postgres') {
    await to.run(
      raw(sql`select setval(pg_get_serial_sequence(${table.name}, ${table.serial}), ${last[table.serial]})`),
    );
  }
}

function* batchesOf(rows: Row[]): Generator<Row[]> {
  let [batch, parameters, bytes]: [Row[], number, number] = [[], 0, 0];
  for (const row of rows) {
    const values = Object.values(row);
    if (batch.length > 0 && (parameters + values.length > MOST_PARAMETERS || bytes > MOST_BATCH_BYTES)) {
      yield batch;
      [batch, parameters, bytes] = [[], 0, 0];
    }
    batch.push(row);
    parameters += values.length;
    for (const value of values) bytes += typeof value === 'string' ? value.length : 8;
  }
  yield batch;
}
