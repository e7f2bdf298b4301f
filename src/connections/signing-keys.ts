import type { Clock } from '../core/clock.js';
import type { Codec } from '../crypto/codec.js';
import type { Database } from '../db/database.js';

export class SigningKeys {
  constructor(
    readonly db: Database,
    readonly codec: Codec,
    readonly clock: Clock,
    readonly override: string | undefined,
  ) {}
}
