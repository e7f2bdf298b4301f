import { audit, commandLine } from '../../audit/audit.js';
import { SheafError } from '../../core/errors.js';
import type { Transaction } from '../../db/database.js';
import { runNotFound } from '../../runs/history.js';
import { findRun } from '../../runs/run-rows.js';
import { jsonArgument } from '../arguments.js';
import { EXIT } from '../exit.js';
import { watchForInterrupt } from '../interrupt.js';
import { pagesOf } from '../pages.js';
import { runBatch } from '../running/batch.js';
import { type Family, membersOf, untilQuiet } from '../running/family.js';
import { Report } from '../running/report.js';
import type { Session } from '../session.js';
import { note, print, printJson } from '../terminal/output.js';
import { clearProgress, showProgress } from '../terminal/progress.js';

interface Options {
  json?: boolean;
}

interface RetryOptions extends Options {
  from?: string;
  input?: string;
  at?: number;
}

export async function cancel(session: Session, ids: string[], { json }: Options): Promise<void> {
  const { app, workspaceId } = session;
  const signal = watchForInterrupt();
  for (const family of await Promise.all(ids.map((id) => familyFrom(session, id)))) {
    try {
      await audited(session, 'run.cancel', family.runId, (tx) =>
        app.engine.cancel(tx, workspaceId, family.runId),
      );
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      note(`${family.runId}: ${error.message}`);
      process.exitCode = EXIT.failed;
      continue;
    }
    await untilQuiet(app, family, 0, signal);
    const run = await app.history.record(workspaceId, family.runId);
    await (json ? printJson(run) : print(`Run ${run.id} is ${run.status}.`));
  }
}

export async function retry(session: Session, id: string, { from, input, at, json }: RetryOptions) {
  const { app, workspaceId } = session;
  const options = {
    from,
    version: at,
    input: input === undefined ? undefined : jsonArgument(input, '--input'),
  };
  const linked = await audited(session, 'run.retry', id, (tx) =>
    app.engine.retry(tx, workspaceId, id, options),
  );
  await follow(session, [await familyFrom(session, linked)], json);
}

export async function resume(session: Session, ids: string[], { json }: Options): Promise<void> {
  const byChain = new Map<string, Family>();
  for (const id of ids.length > 0 ? ids : await unfinishedRuns(session)) {
    const family = await familyFrom(session, id);
    if (byChain.has(family.chainId)) continue;
    // A parent that waits for this run is taken up too, or it would be left due with nobody to advance it.
    const members = await membersOf(session.app, { ...family, since: '' });
    const eldest = members.find((run) => run.finished_at === null && run.id < id);
    byChain.set(family.chainId, { ...family, since: eldest?.id ?? id });
  }
  if (byChain.size === 0) return note('No run is unfinished.');
  await follow(session, [...byChain.values()], json);
}

async function audited<T>(
  { app, workspaceId }: Session,
  action: string,
  id: string,
  change: (tx: Transaction) => Promise<T>,
) {
  const { workflow: name } = await app.history.summary(workspaceId, id);
  return app.db.transaction(async (tx) => {
    const result = await change(tx);
    await audit(tx, app.clock, commandLine(workspaceId), action, { id, name });
    return result;
  });
}

async function familyFrom({ app, workspaceId }: Session, id: string): Promise<Family> {
  const run = await findRun(app.db.read, id);
  if (run?.workspace_id !== workspaceId) throw runNotFound(id);
  return { runId: id, chainId: run.chain_id, since: id };
}

/** Oldest first. */
async function unfinishedRuns({ app, workspaceId }: Session): Promise<string[]> {
  const ids = new Set<string>();
  for (const status of ['queued', 'running', 'waiting'] as const) {
    for await (const { items } of pagesOf((page) => app.history.list(workspaceId, { ...page, status }))) {
      for (const { id } of items) ids.add(id);
    }
  }
  return [...ids].sort();
}

/** One at a time, since runs that use a store depend on their order. */
async function follow(session: Session, families: Family[], json: boolean | undefined): Promise<void> {
  const { app } = session;
  const signal = watchForInterrupt();
  const report = new Report(session, { json, steps: families.length === 1 });
  const begun = await runBatch(app, {
    items: families,
    parallel: 1,
    signal,
    async start(family) {
      for (const run of await membersOf(app, family)) if (run.finished_at === null) app.engine.adopt(run.id);
      return family;
    },
    report: (family) => report.run(family),
    onProgress: (done) => showProgress(done, families.length),
  }).finally(clearProgress);
  process.exitCode = report.close({ interrupted: signal.aborted, notStarted: families.length - begun });
}
