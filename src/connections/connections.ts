import {
  type ConnectionRecord,
  type ConnectionSettings,
  type ConnectionStatus,
  type ConnectionType,
  connectionName,
} from '../api/connections.js';
import { type Clock, isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { JsonObject } from '../core/json.js';
import { didYouMean } from '../core/suggest.js';
import type { Codec } from '../crypto/codec.js';
import type { Database, Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { ConnectionRow } from '../db/tables/connections.js';
import { findResource } from '../definition/resources.js';
import {
  checkedSettings,
  checkedType,
  invalidConnection,
  revisedSettings,
  type SplitSettings,
} from './settings.js';

const NO_TOKENS = { tokens: null, refresh_owner: null, refresh_until: null };

const selectAll = query((db, { workspaceId }: { workspaceId: string }) =>
  db
    .selectFrom('connections')
    .select(['id', 'name', 'type', 'status', 'settings', 'secret_names', 'created_at', 'updated_at'])
    .where('workspace_id', '=', workspaceId)
    .orderBy('name'),
);
const selectOne = query((db, { workspaceId, id }: { workspaceId: string; id: string }) =>
  db.selectFrom('connections').selectAll().where('id', '=', id).where('workspace_id', '=', workspaceId),
);

function toRecord(row: NonNullable<typeof selectAll.row>): ConnectionRecord {
  return {
    id: row.id,
    name: row.name,
    type: row.type as ConnectionType,
    status: row.status as ConnectionStatus,
    settings: JSON.parse(row.settings),
    secrets: JSON.parse(row.secret_names),
    createdAt: isoTime(row.created_at),
    updatedAt: isoTime(row.updated_at),
  };
}

/** Only QuickBooks needs a person to sign in before it can be used. */
function firstStatus(type: ConnectionType): ConnectionStatus {
  return type === 'quickbooks' ? 'needs_sign_in' : 'ready';
}

/** The credentials of a workspace. Secrets go in through `create` and `update`, and come out of `open` alone. */
export class Connections {
  constructor(
    readonly db: Database,
    readonly codec: Codec,
    readonly clock: Clock,
  ) {}

  async list(workspaceId: string, db: Reader = this.db.read): Promise<ConnectionRecord[]> {
    return (await db.all(selectAll, { workspaceId })).map(toRecord);
  }

  /** By id or name. */
  async get(workspaceId: string, reference: string, db?: Reader): Promise<ConnectionRecord> {
    const all = await this.list(workspaceId, db);
    const found = findResource(reference, all);
    if (found) return found;
    const names = all.map(({ name }) => name);
    const message = `There is no connection "${reference}".${didYouMean(reference, names)}`;
    throw new SheafError('connection_not_found', message);
  }

  async defaultModel(workspaceId: string, db?: Reader): Promise<ConnectionRecord | undefined> {
    return (await this.list(workspaceId, db)).find(({ settings }) => settings.default === true);
  }

  async create(
    tx: Transaction,
    workspaceId: string,
    given: { name: string; type: string; settings: unknown },
  ): Promise<ConnectionRecord> {
    const type = checkedType(given.type);
    const settings = checkedSettings(type, given.settings);
    await this.lock(tx, workspaceId);
    const now = this.clock.now();
    const row: ConnectionRow = {
      id: newId(),
      workspace_id: workspaceId,
      name: await this.freeName(tx, workspaceId, given.name),
      type,
      status: firstStatus(type),
      ...this.columnsFor(settings),
      ...NO_TOKENS,
      created_at: now,
      updated_at: now,
    };
    if (settings.plain.default) await this.unsetDefault(tx, workspaceId);
    await tx.run(query((db) => db.insertInto('connections').values(row)));
    return toRecord(row);
  }

  /** `settings` replaces all of them, but for the secrets that it leaves out. */
  async update(
    tx: Transaction,
    workspaceId: string,
    id: string,
    given: { name?: string | undefined; settings?: unknown },
  ): Promise<ConnectionRecord> {
    await this.lock(tx, workspaceId);
    const row = await this.row(tx, workspaceId, id);
    const name = await this.freeName(tx, workspaceId, given.name ?? row.name, id);
    const changes = given.settings === undefined ? {} : await this.revise(tx, row, given.settings);
    await this.write(tx, id, { ...changes, name });
    return this.get(workspaceId, id, tx);
  }

  async remove(tx: Transaction, workspaceId: string, id: string): Promise<void> {
    await this.lock(tx, workspaceId);
    await this.row(tx, workspaceId, id);
    await tx.run(query((db) => db.deleteFrom('connections').where('id', '=', id)));
  }

  /** The settings with their secrets in clear. Nothing of the result may be journalled or logged. */
  async open<Type extends ConnectionType>(
    workspaceId: string,
    id: string,
    type: Type,
  ): Promise<ConnectionSettings<Type>> {
    const row = await this.row(this.db.read, workspaceId, id);
    if (row.type !== type) {
      const message = `The connection "${row.name}" is of the type ${row.type}, and ${type} is needed here.`;
      throw new SheafError('wrong_connection_type', message);
    }
    const { plain, secrets } = this.settingsIn(row);
    return { ...plain, ...secrets } as ConnectionSettings<Type>;
  }

  private async revise(tx: Transaction, row: ConnectionRow, given: unknown): Promise<Partial<ConnectionRow>> {
    const type = row.type as ConnectionType;
    const settings = revisedSettings(type, this.settingsIn(row), given);
    if (settings.plain.default) await this.unsetDefault(tx, row.workspace_id);
    // A person's sign-in outlasts a new client secret. Other tokens cost nothing to fetch again.
    const staysSignedIn = firstStatus(type) === 'needs_sign_in' && !settings.moved;
    return {
      ...this.columnsFor(settings),
      ...(!staysSignedIn && { ...NO_TOKENS, status: firstStatus(type) }),
    };
  }

  async row(db: Reader, workspaceId: string, id: string): Promise<ConnectionRow> {
    const row = await db.first(selectOne, { workspaceId, id });
    if (row) return row;
    const message = `There is no connection "${id}". If it was deleted, choose another and save the workflow.`;
    throw new SheafError('connection_not_found', message);
  }

  private async freeName(
    tx: Transaction,
    workspaceId: string,
    given: string,
    ownId?: string,
  ): Promise<string> {
    const { data: name } = connectionName.safeParse(given);
    if (name === undefined || /\p{Control}/u.test(name)) {
      throw invalidConnection("A connection's name must be one line of 1 to 200 characters.");
    }
    if ((await this.list(workspaceId, tx)).some((other) => other.name === name && other.id !== ownId)) {
      throw new SheafError('connection_exists', `A connection named "${name}" exists. Choose another name.`);
    }
    return name;
  }

  private async unsetDefault(tx: Transaction, workspaceId: string): Promise<void> {
    const current = await this.defaultModel(workspaceId, tx);
    if (!current) return;
    await this.write(tx, current.id, { settings: JSON.stringify({ ...current.settings, default: false }) });
  }

  private async write(tx: Transaction, id: string, changes: Partial<ConnectionRow>): Promise<void> {
    const columns = { ...changes, updated_at: this.clock.now() };
    await tx.run(query((db) => db.updateTable('connections').set(columns).where('id', '=', id)));
  }

  private settingsIn(row: ConnectionRow): SplitSettings {
    return { plain: JSON.parse(row.settings), secrets: this.codec.decode<JsonObject>(row.secrets) };
  }

  private columnsFor({ plain, secrets }: SplitSettings) {
    return {
      settings: JSON.stringify(plain),
      secrets: this.codec.encode(secrets, true),
      secret_names: JSON.stringify(Object.keys(secrets)),
    };
  }

  private lock(tx: Transaction, workspaceId: string): Promise<void> {
    return tx.lock(`connections:${workspaceId}`, 'exclusive');
  }
}
