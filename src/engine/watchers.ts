import type { RunRecord } from '../api/runs.js';
import type { RunState } from './run-state.js';
import type { Services } from './services.js';

/** How soon a commit by another process is noticed. Our own are heard of at once. */
const POLL_MS = 250;

export type CommitListener = (state: RunState) => void;

export interface WatchOptions {
  /** Stop looking at this time. */
  deadline?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** Lets callers follow runs. Nothing is told before its commit is on disk. */
export class Watchers {
  private readonly byRun = new Map<string, Set<CommitListener>>();
  private readonly ofAll = new Set<CommitListener>();

  constructor(private readonly services: Services) {}

  committed(state: RunState): void {
    for (const listener of this.ofAll) listener(state);
    for (const listener of this.byRun.get(state.run.id) ?? []) listener(state);
  }

  /** Hears every commit of this process. The listener must not throw or keep the state. */
  onCommit(listener: CommitListener): () => void {
    this.ofAll.add(listener);
    return () => this.ofAll.delete(listener);
  }

  /** The run's record once `isDone` holds for it, or as it stands when the watch ends. */
  async until(
    workspaceId: string,
    runId: string,
    isDone: (record: RunRecord) => boolean,
    options: WatchOptions = {},
  ) {
    let latest: RunRecord | undefined;
    for await (latest of this.follow(workspaceId, runId, options)) if (isDone(latest)) break;
    return latest as RunRecord;
  }

  /** The run's record now, and again whenever it may have changed. */
  async *follow(workspaceId: string, runId: string, { deadline = Infinity, signal }: WatchOptions = {}) {
    const { history, clock } = this.services;
    let changed = false;
    let wake = () => {};
    const listener = () => {
      changed = true;
      wake();
    };
    this.byRun.set(runId, (this.byRun.get(runId) ?? new Set()).add(listener));
    signal?.addEventListener('abort', listener);
    try {
      for (;;) {
        changed = false;
        const lookedAt = clock.now();
        yield await history.record(workspaceId, runId);
        if (lookedAt >= deadline || signal?.aborted) return;
        if (changed) continue;
        let callOff = () => {};
        await new Promise<void>((resolve) => {
          wake = resolve;
          callOff = clock.at(Math.min(lookedAt + POLL_MS, deadline), resolve);
        });
        callOff();
      }
    } finally {
      signal?.removeEventListener('abort', listener);
      const listeners = this.byRun.get(runId);
      listeners?.delete(listener);
      if (listeners?.size === 0) this.byRun.delete(runId);
    }
  }
}
