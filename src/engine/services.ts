import type { Blobs } from '../blobs/blobs.js';
import type { Connections } from '../connections/connections.js';
import type { SigningKeys } from '../connections/signing-keys.js';
import type { Clock } from '../core/clock.js';
import type { Log } from '../core/log.js';
import type { Codec } from '../crypto/codec.js';
import type { Vault } from '../crypto/vault.js';
import type { Database } from '../db/database.js';
import type { Answers } from '../documents/answers.js';
import type { Documents } from '../documents/catalog.js';
import type { Readings } from '../documents/catalog-readings.js';
import type { Downloads } from '../documents/downloads.js';
import type { DocumentReader } from '../documents/reader.js';
import type { Lessons } from '../extraction/memory/lessons.js';
import type { Network } from '../net/network.js';
import type { Pool } from '../pool/pool.js';
import type { RunHistory } from '../runs/history.js';
import type { Links } from '../runs/links.js';
import type { Scripts } from '../scripts/scripts.js';
import type { Stores } from '../stores/stores.js';
import type { Workflows } from '../workflows/workflows.js';

/** The parts that the engine and the nodes work with. `app/` makes them, once. */
export interface Services {
  db: Database;
  clock: Clock;
  log: Log;
  vault: Vault;
  codec: Codec;
  blobs: Blobs;
  /** For work on documents. */
  pool: Pool;
  reader: DocumentReader;
  documents: Documents;
  readings: Readings;
  answers: Answers;
  lessons: Lessons;
  stores: Stores;
  workflows: Workflows;
  history: RunHistory;
  downloads: Downloads;
  network: Network;
  connections: Connections;
  signingKeys: SigningKeys;
  scripts: Scripts;
  links: Links;
}
