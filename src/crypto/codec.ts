import { SheafError } from '../core/errors.js';
import type { Vault } from './vault.js';

const PLAIN = '1::';
const ENVELOPE = /^(\d+):([0-9a-f]*):/;

/**
 * All run data and every secret is stored through here, as `FORMAT:KEY:BODY`. In format 1 the body is JSON
 * when KEY is empty, and otherwise that JSON encrypted under the named key, in base64.
 */
export class Codec {
  constructor(private readonly vault: Vault) {}

  encode(value: unknown, sealed: boolean): string {
    return this.wrap(JSON.stringify(value), sealed);
  }

  /** For a value that is already JSON text. */
  wrap(json: string, sealed: boolean): string {
    if (!sealed) return PLAIN + json;
    return `1:${this.vault.keyId}:${this.vault.seal(Buffer.from(json)).toString('base64')}`;
  }

  decode<T>(stored: string): T {
    if (stored.startsWith(PLAIN)) return JSON.parse(stored.slice(PLAIN.length));
    const [envelope = '', format, keyId] = ENVELOPE.exec(stored) ?? [];
    if (format !== '1') {
      throw new SheafError(
        'newer_data',
        'This data is in a format that this version of Sheaf does not know.',
      );
    }
    if (keyId !== this.vault.keyId) {
      throw new SheafError('wrong_secret_key', 'This data was encrypted with another SHEAF_SECRET_KEY.');
    }
    return JSON.parse(this.vault.open(Buffer.from(stored.slice(envelope.length), 'base64')).toString());
  }
}
