import { createCipheriv, createDecipheriv, hash, hkdfSync, randomBytes } from 'node:crypto';
import { SheafError } from '../core/errors.js';

const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts with AES-256-GCM, under keys derived from the installation's one secret. */
export class Vault {
  /** Names the secret without revealing it. Sealed data carries it, so that a wrong secret is told from damage. */
  readonly keyId: string;
  private readonly sealingKey: Buffer;
  private readonly digestKey: string;

  constructor(secret: string) {
    const derive = (purpose: string) => Buffer.from(hkdfSync('sha256', secret, 'sheaf', purpose, 32));
    this.keyId = derive('key id').toString('hex', 0, 6);
    this.sealingKey = derive('sealing');
    this.digestKey = derive('digest').toString('hex');
  }

  seal(plain: Uint8Array): Buffer {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.sealingKey, nonce);
    return Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  }

  open(sealed: Uint8Array): Buffer {
    try {
      const decipher = createDecipheriv('aes-256-gcm', this.sealingKey, sealed.subarray(0, NONCE_BYTES));
      decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    } catch (cause) {
      throw new SheafError('damaged_data', 'Encrypted data is damaged and cannot be read.', { cause });
    }
  }

  /**
   * 32 characters that stand for `text`, and that nobody without the secret can make or test guesses
   * against. The hash is cut to 192 bits, which rules out length extension at a third of an HMAC's cost.
   */
  digest(text: string): string {
    return hash('sha256', this.digestKey + text, 'base64url').slice(0, 32);
  }
}
