import fs from 'node:fs';
import path from 'node:path';
import { SECOND } from '../core/clock.js';
import { newId } from '../core/ids.js';
import { type ProcessLock, tryProcessLock } from '../db/process-lock.js';
import {
  type Claim,
  listRunners,
  ownedRuns,
  releaseRun,
  removeRunner,
  renewLease,
} from '../runs/ownership.js';
import type { Services } from './services.js';

export const LEASE_MS = 30 * SECOND;

/** Tells other processes that this one is alive, and finds the runs of those that are not. */
export class Presence {
  readonly id = newId();
  private lock: ProcessLock | undefined;

  constructor(
    private readonly services: Services,
    /** Where processes on one machine keep their locks. With it, a dead owner is known without waiting for a lease. */
    private readonly lockFolder: string | undefined,
  ) {}

  async begin(): Promise<void> {
    if (this.lockFolder) this.lock = tryProcessLock(path.join(this.lockFolder, this.id));
    await this.renew();
  }

  renew(): Promise<void> {
    const { db, clock } = this.services;
    return db.transaction((tx) => renewLease(tx, this.id, clock.now() + LEASE_MS));
  }

  /** Makes the runs of dead owners due again, and those that this process owns but has lost hold of. */
  async freeOrphans(isDriving: (runId: string) => boolean): Promise<void> {
    const { db, clock } = this.services;
    // Runs before runners: an owner registers before it claims, so none of these can be too new to be listed.
    const owned = await ownedRuns(db.read);
    const runners = await listRunners(db.read);
    const dead = runners.filter(
      ({ id, lease_until }) => id !== this.id && (lease_until < clock.now() || this.hasEnded(id)),
    );
    const alive = new Set(runners.filter((runner) => !dead.includes(runner)).map(({ id }) => id));
    const orphans = owned.filter(({ id, owner }) =>
      owner === this.id ? !isDriving(id) : !alive.has(owner ?? ''),
    );
    if (dead.length + orphans.length === 0) return;
    await db.transaction(async (tx) => {
      for (const run of orphans) await releaseRun(tx, run, clock.now(), 'lost');
      for (const { id } of dead) await removeRunner(tx, id);
    });
    for (const { id } of dead) if (this.hasEnded(id)) this.removeLockFile(id);
  }

  async end(unfinished: Claim[]): Promise<void> {
    const { db, clock } = this.services;
    try {
      await db.transaction(async (tx) => {
        for (const run of unfinished) await releaseRun(tx, run, clock.now(), 'handed back');
        await removeRunner(tx, this.id);
      });
    } finally {
      this.lock?.release();
      this.removeLockFile(this.id);
    }
  }

  private hasEnded(id: string): boolean {
    const lock = this.lockFolder ? tryProcessLock(path.join(this.lockFolder, id)) : undefined;
    lock?.release();
    return lock !== undefined;
  }

  private removeLockFile(id: string): void {
    if (this.lockFolder) fs.rmSync(path.join(this.lockFolder, id), { force: true });
  }
}
