import fs from 'node:fs';
import { SheafError } from '../core/errors.js';
import { readOrCreateSecret } from '../crypto/secret-file.js';
import { Vault } from '../crypto/vault.js';
import type { Database } from '../db/database.js';
import { readSetting, settleSetting } from '../db/settings.js';
import { dataPaths, type Settings } from './settings.js';

const KEY_ID = 'secret_key_id';

/** Stops at once on a wrong key, rather than let data be sealed under two. */
export async function openVault(db: Database, settings: Settings): Promise<Vault> {
  const file = dataPaths(settings).secret;
  const expected = await readSetting(db, KEY_ID);
  if (expected !== undefined && settings.secretKey === undefined && !fs.existsSync(file)) {
    const fix = `Set SHEAF_SECRET_KEY to it, or put it back in ${file}.`;
    throw new SheafError(
      'wrong_secret_key',
      `The secret key that this data was written with is missing. ${fix}`,
    );
  }
  const vault = new Vault(settings.secretKey ?? readOrCreateSecret(file));
  if ((expected ?? (await settleSetting(db, KEY_ID, vault.keyId))) === vault.keyId) return vault;
  const source = settings.secretKey === undefined ? `The key in ${file}` : 'SHEAF_SECRET_KEY';
  throw new SheafError(
    'wrong_secret_key',
    `${source} is not the secret key that this data was written with.`,
  );
}
