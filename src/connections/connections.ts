import type { Clock } from '../core/clock.js';
import type { Codec } from '../crypto/codec.js';
import type { Database, Reader } from '../db/database.js';

export class Connections {
  constructor(
    readonly db: Database,
    readonly codec: Codec,
    readonly clock: Clock,
  ) {}

  async list(_workspaceId: string, _db?: Reader): Promise<{ id: string; name: string; type: string }[]> {
    return [];
  }
}
