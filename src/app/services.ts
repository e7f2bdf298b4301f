import type { Blobs } from '../blobs/blobs.js';
import { FolderBlobs } from '../blobs/folder-blobs.js';
import { S3Blobs } from '../blobs/s3-blobs.js';
import { Connections } from '../connections/connections.js';
import { SigningKeys } from '../connections/signing-keys.js';
import type { Clock } from '../core/clock.js';
import type { Log } from '../core/log.js';
import { Codec } from '../crypto/codec.js';
import type { Vault } from '../crypto/vault.js';
import type { Database } from '../db/database.js';
import { Answers } from '../documents/answers.js';
import { Documents } from '../documents/catalog.js';
import { Readings } from '../documents/catalog-readings.js';
import { Downloads } from '../documents/downloads.js';
import { DocumentReader } from '../documents/reader.js';
import type { NodeRegistry } from '../engine/node.js';
import type { Services } from '../engine/services.js';
import { Lessons } from '../extraction/memory/lessons.js';
import { Network, type Resolver } from '../net/network.js';
import type { Pool } from '../pool/pool.js';
import { RunHistory } from '../runs/history.js';
import { Links } from '../runs/links.js';
import { Scripts } from '../scripts/scripts.js';
import { Stores } from '../stores/stores.js';
import { Workflows } from '../workflows/workflows.js';
import { dataPaths, type Settings } from './settings.js';

export interface Foundations {
  settings: Settings;
  db: Database;
  vault: Vault;
  clock: Clock;
  log: Log;
  nodes: NodeRegistry;
  pool: Pool;
  resolver: Resolver | undefined;
}

/** Nothing here starts a process or opens a socket until it is first used. */
export function createServices({
  settings,
  db,
  vault,
  clock,
  log,
  nodes,
  pool,
  resolver,
}: Foundations): Services {
  const codec = new Codec(vault);
  const blobs = openBlobs(settings);
  const reader = new DocumentReader(pool);
  const readings = new Readings(db, blobs, reader, vault);
  const stores = new Stores(db, codec, clock);
  const connections = new Connections(db, codec, clock);
  return {
    db,
    clock,
    log,
    vault,
    codec,
    blobs,
    pool,
    reader,
    documents: new Documents(blobs, reader, clock),
    readings,
    answers: new Answers(db, codec, vault),
    lessons: new Lessons({ db, codec, vault, pool, readings, log }),
    stores,
    workflows: new Workflows(nodes, stores, connections, clock),
    history: new RunHistory(db.read, codec),
    downloads: new Downloads(db.read, blobs, vault, codec),
    network: new Network({ allowHosts: settings.allowHosts, resolver }),
    connections,
    signingKeys: new SigningKeys(db, codec, clock, settings.webhookSecret),
    scripts: new Scripts(),
    links: new Links(vault, settings.publicUrl),
  };
}

export function openBlobs(settings: Settings): Blobs {
  const paths = dataPaths(settings);
  return settings.s3Url ? new S3Blobs(settings.s3Url, paths.blobCache) : new FolderBlobs(paths.blobs);
}

export async function closeServices(services: Services): Promise<void> {
  await Promise.all([services.scripts.close(), services.network.close()]);
  await services.db.close();
}
