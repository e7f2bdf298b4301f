import type { Compilable } from 'kysely';
import type { Dialect, Sql } from './dialect.js';

export interface Statement<Params> {
  sql: string;
  bind(params: Params): unknown[];
}

export interface Query<Params, Row> {
  statement(dialect: Dialect): Statement<Params>;
  /** Carries the row type. Never set. */
  readonly row?: Row;
}

class Placeholder {
  constructor(readonly name: string) {}
}

const placeholders = new Proxy({}, { get: (_, name) => new Placeholder(String(name)) });

/**
 * Declares a query that is turned into SQL once per dialect. `build` gets placeholders in `params`, so it
 * may hand them to Kysely but not compute with them. Building on every call costs three times what a
 * SQLite look-up does, which matters on the paths that run once per step.
 *
 * A query whose shape depends on its arguments is declared where it is used, with no `params`.
 */
export function query<Row, Params = undefined>(
  build: (db: Sql, params: Params, dialect: Dialect) => Compilable<Row>,
): Query<Params, Row> {
  const statements: Partial<Record<Dialect['name'], Statement<Params>>> = {};
  return {
    statement(dialect) {
      statements[dialect.name] ??= toStatement(build(dialect.builder, placeholders as Params, dialect));
      return statements[dialect.name] as Statement<Params>;
    },
  };
}

function toStatement<Params>(built: Compilable): Statement<Params> {
  const { sql, parameters } = built.compile();
  return {
    sql,
    bind: (params) =>
      parameters.map((slot) => (slot instanceof Placeholder ? params[slot.name as keyof Params] : slot)),
  };
}
