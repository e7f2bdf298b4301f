import { randomBytes } from 'node:crypto';
import { type Clock, DAY, isoTime } from '../core/clock.js';
import { SheafError } from '../core/errors.js';
import { newId } from '../core/ids.js';
import type { Codec } from '../crypto/codec.js';
import type { Database, Reader, Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { SigningKeyRow } from '../db/tables/connections.js';

export interface SigningKey {
  /** `whsec_` and base64. A receiver needs it, so unlike a connection's secret it can be shown. */
  secret: string;
  /** Null for the key that SHEAF_WEBHOOK_SECRET gives. */
  createdAt: string | null;
  /** When a key that was replaced stops signing. Null for the current one. */
  expiresAt: string | null;
}

const SECRET_FORM = /^whsec_(?=.)([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/;

const selectLive = query((db, { workspaceId, now }: { workspaceId: string; now: number }) =>
  db
    .selectFrom('signing_keys')
    .selectAll()
    .where('workspace_id', '=', workspaceId)
    .where((eb) => eb.or([eb('expires_at', 'is', null), eb('expires_at', '>', now)]))
    .orderBy('id', 'desc'),
);

/** The keys that sign a workspace's callbacks. */
export class SigningKeys {
  constructor(
    readonly db: Database,
    readonly codec: Codec,
    readonly clock: Clock,
    readonly override: string | undefined,
  ) {
    if (override !== undefined && !SECRET_FORM.test(override)) {
      const message =
        'SHEAF_WEBHOOK_SECRET must be whsec_ followed by base64, as from: openssl rand -base64 32';
      throw new SheafError('invalid_setting', message);
    }
  }

  /** The secrets that sign now, newest first. */
  async active(workspaceId: string): Promise<string[]> {
    return (await this.list(workspaceId)).map(({ secret }) => secret);
  }

  /** Newest first. The first key is made on first use, so this must not be called inside a transaction. */
  async list(workspaceId: string): Promise<SigningKey[]> {
    if (this.override) return [{ secret: this.override, createdAt: null, expiresAt: null }];
    const known = await this.live(this.db.read, workspaceId);
    if (known.length > 0) return known;
    return this.db.transaction(async (tx) => {
      await this.lock(tx, workspaceId);
      const made = await this.live(tx, workspaceId);
      return made.length > 0 ? made : [await this.add(tx, workspaceId)];
    });
  }

  /** Gives the new key. The old one also signs for a day, so that receivers can change over. */
  async rotate(tx: Transaction, workspaceId: string): Promise<SigningKey> {
    if (this.override) {
      const message = 'SHEAF_WEBHOOK_SECRET sets the signing secret. Change it there, or unset it.';
      throw new SheafError('signing_key_fixed', message);
    }
    await this.lock(tx, workspaceId);
    const now = this.clock.now();
    const forgetExpired = query((db) =>
      db.deleteFrom('signing_keys').where('workspace_id', '=', workspaceId).where('expires_at', '<=', now),
    );
    const retireCurrent = query((db) =>
      db
        .updateTable('signing_keys')
        .set({ expires_at: now + DAY })
        .where('workspace_id', '=', workspaceId)
        .where('expires_at', 'is', null),
    );
    await tx.run(forgetExpired);
    await tx.run(retireCurrent);
    return this.add(tx, workspaceId);
  }

  private async add(tx: Transaction, workspaceId: string): Promise<SigningKey> {
    const row = {
      id: newId(),
      workspace_id: workspaceId,
      secret: this.codec.encode(`whsec_${randomBytes(32).toString('base64')}`, true),
      created_at: this.clock.now(),
      expires_at: null,
    };
    await tx.run(query((db) => db.insertInto('signing_keys').values(row)));
    return this.toKey(row);
  }

  private async live(db: Reader, workspaceId: string): Promise<SigningKey[]> {
    return (await db.all(selectLive, { workspaceId, now: this.clock.now() })).map((row) => this.toKey(row));
  }

  private toKey({ secret, created_at, expires_at }: SigningKeyRow): SigningKey {
    return {
      secret: this.codec.decode<string>(secret),
      createdAt: isoTime(created_at),
      expiresAt: expires_at === null ? null : isoTime(expires_at),
    };
  }

  private lock(tx: Transaction, workspaceId: string): Promise<void> {
    return tx.lock(`signing-keys:${workspaceId}`, 'exclusive');
  }
}
