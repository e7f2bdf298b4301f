import type { Database } from '../db/database.js';
import { query } from '../db/query.js';
import type { CreateRow } from '../db/tables/connectors.js';

type Key = Pick<CreateRow, 'connection_id' | 'step_key'>;

const selectOwn = query((db, key: Key) =>
  db
    .selectFrom('connector_creates')
    .selectAll()
    .where('connection_id', '=', key.connection_id)
    .where('step_key', '=', key.step_key),
);
const selectOthers = query((db, key: Key & { subject: string }) =>
  db
    .selectFrom('connector_creates')
    .select(['record_id', 'quiet_until'])
    .where('connection_id', '=', key.connection_id)
    .where('subject', '=', key.subject)
    .where('step_key', '!=', key.step_key),
);
const deleteOwn = query((db, key: Key) =>
  db
    .deleteFrom('connector_creates')
    .where('connection_id', '=', key.connection_id)
    .where('step_key', '=', key.step_key),
);

/** What one step has sent to be created, kept across attempts, crashes and retries of its run. */
export class CreateLog {
  constructor(
    private readonly db: Database,
    private readonly key: Key & { subject: string },
  ) {}

  own(): Promise<CreateRow | undefined> {
    return this.db.read.first(selectOwn, this.key);
  }

  /** The creates of other steps on the same subject. */
  others() {
    return this.db.read.all(selectOthers, this.key);
  }

  async write(fields: Omit<CreateRow, keyof Key | 'subject'>): Promise<CreateRow> {
    const row = { ...fields, ...this.key };
    const upsert = query((db) =>
      db
        .insertInto('connector_creates')
        .values(row)
        .onConflict((conflict) => conflict.columns(['connection_id', 'step_key']).doUpdateSet(row)),
    );
    await this.db.transaction((tx) => tx.run(upsert));
    return row;
  }

  async forget(): Promise<void> {
    await this.db.transaction((tx) => tx.run(deleteOwn, this.key));
  }
}
