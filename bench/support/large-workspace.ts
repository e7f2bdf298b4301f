import { type RawBuilder, sql } from 'kysely';
import type { App } from '../../src/app/app.js';
import { DAY } from '../../src/core/clock.js';
import { raw } from '../../src/db/copy.js';
import { chain, values } from '../../test/support/flows.js';
import { apply } from './in-process.js';

export const RUNS = 100_000;
export const ENTRIES = 1_000_000;
export const KEYS = 100_000;
export const DAYS = 80;
const WORKFLOWS = 5;

const text = (value: string) => sql.lit(value);
const number = (value: number) => sql`cast(${sql.lit(Math.floor(value))} as bigint)`;
/** Of equal length, so that they sort as their numbers do. */
const numbered = (prefix: string, of = sql`i`) => sql`${text(prefix)} || cast(10000000 + ${of} as text)`;
const idOf = (of = sql`i`) => numbered('01900000-0000-7000-8000-0000', of);

function forEach(count: number, insert: RawBuilder<unknown>) {
  return raw(
    sql`with recursive n(i) as (select 0 union all select i + 1 from n where i + 1 < ${sql.lit(count)}) ${insert}`,
  );
}

/**
 * Finished runs, each with a document, and a store named `prices` with ten entries a key, spread over the last
 * days. Every 50th run has failed. They are written by SQL, since running them would take an hour.
 */
export async function fillWorkspace(app: App): Promise<void> {
  const workspace = text(app.defaultWorkspaceId);
  const start = app.clock.now() - DAYS * DAY;
  const spread = (count: number) => sql`${number(start)} + i * ${number((DAYS * DAY) / count)}`;
  const choices: RawBuilder<unknown>[] = [];
  for (let at = 0; at < WORKFLOWS; at++) {
    const { id } = await apply(app, chain({ note: values({ at }) }, { name: `flow-${at}` }));
    choices.push(sql`when ${sql.lit(at)} then ${text(id)}`);
  }
  const result = (output: unknown, error: unknown) => text(app.codec.encode({ output, error }, false));
  const lines = Array.from({ length: 8 }, (_, at) => ({
    item: `Copy paper ${at}`,
    quantity: 3,
    price: 21.5,
  }));

  await app.db.transaction(async (tx) => {
    const definition = { name: 'prices', schema: { type: 'object' }, retention: { maxAgeDays: 365 } };
    const store = text((await app.stores.create(tx, app.defaultWorkspaceId, definition)).id);
    const statements = [
      forEach(
        RUNS,
        sql`insert into documents (id, workspace_id, name, type, size, pages, sha256, created_at)
        select ${idOf()}, ${workspace}, ${numbered('invoice-')} || '.pdf', 'pdf', 50000, 1, ${idOf()}, ${spread(RUNS)} from n`,
      ),
      forEach(
        RUNS,
        sql`insert into runs (id, chain_id, document_id, workspace_id, workflow_id, version, trigger,
          call_path, credits, created_at, started_at, finished_at, status, result)
        select ${idOf()}, ${idOf()}, ${idOf()}, ${workspace}, case i % ${sql.lit(WORKFLOWS)} ${sql.join(choices, sql` `)} end,
          1, 'start', '', 1, ${spread(RUNS)}, ${spread(RUNS)}, ${spread(RUNS)} + 900,
          case i % 50 when 0 then 'failed' else 'completed' end,
          case i % 50 when 0 then ${result(null, { node: 'note', code: 'timeout', message: 'It took too long.' })}
            else ${result({ vendor: 'Alder Timber Ltd', lines }, null)} end from n`,
      ),
      forEach(
        ENTRIES,
        sql`insert into store_entries (store_id, key, written_at, run_id, value)
        select ${store}, ${numbered('item-', sql`i % ${sql.lit(KEYS)}`)}, ${spread(ENTRIES)}, ${idOf(sql`i / 10`)},
          '{"price":' || cast(i % 977 as text) || ',"currency":"GBP","invoice":"' || ${numbered('INV-')} || '"}' from n`,
      ),
      raw(sql`insert into store_keys (store_id, key, entry_count, written_at)
        select store_id, key, count(*), max(written_at) from store_entries group by store_id, key`),
    ];
    for (const statement of statements) await tx.run(statement);
    // PostgreSQL does this by itself, within a minute or so.
    if (tx.dialect.name === 'postgres') await tx.run(raw(sql`analyze`));
  });
}
