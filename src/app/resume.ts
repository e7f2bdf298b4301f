import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { checkedJson } from '../core/payload.js';
import type { Transaction } from '../db/database.js';
import type { RunRow } from '../db/tables/runs.js';
import type { Graph, GraphNode } from '../engine/compile.js';
import type { Frame } from '../engine/frame.js';
import type { OpenLoop } from '../engine/open-loop.js';
import type { RunState } from '../engine/run-state.js';
import { runNotFound } from '../runs/history.js';
import { Inbox, resumeSignal } from '../runs/inbox.js';
import { laterTries, lockRun } from '../runs/run-rows.js';
import { isSettled } from '../runs/step.js';
import type { App } from './app.js';

/** Ends a Wait through the API. In a loop it is the current item's. A call that comes early is kept. */
export function resumeRun(
  app: App,
  workspaceId: string,
  runId: string,
  node: string,
  payload: Json,
): Promise<void> {
  return app.db.transaction(async (tx) => {
    const run = await lockRun(tx, runId);
    if (run?.workspace_id !== workspaceId) throw runNotFound(runId);
    await deliver(app, tx, run, { node, position: undefined }, payload);
  });
}

/** Ends the one Wait that a signed link was made for. */
export function resumeByLink(app: App, token: string, payload: Json): Promise<void> {
  return app.db.transaction(async (tx) => {
    const target = app.links.readResumeToken(token);
    const run = target && (await lockRun(tx, target.runId));
    if (!target || !run) throw new SheafError('link_not_found', 'This link is not valid.');
    // A retry does not send the link again, so the link leads on to it.
    const retry = run.finished_at === null ? undefined : (await laterTries(tx, run)).at(-1);
    await deliver(app, tx, (retry && (await lockRun(tx, retry.id))) ?? run, target, payload);
  });
}

async function deliver(
  app: App,
  tx: Transaction,
  run: RunRow,
  target: { node: string; position: number[] | undefined },
  payload: Json,
) {
  checkedJson(payload, 'The body');
  const state = await app.engine.intake.load(tx, run);
  const trail = trailTo(state.workflow.graph, target.node);
  const node = trail.at(-1);
  if (!node || node.definition.kind === 'loop' || !node.definition.resumable?.(node.config)) {
    throw new SheafError(
      'wait_not_found',
      `The workflow has no Wait named "${target.node}" that waits to be called.`,
    );
  }
  const { position, isOver } = progressAlong(state, trail);
  const name = resumeSignal(node.name, target.position ?? position);
  const inbox = new Inbox(tx, app.codec, run.id);
  await inbox.load();
  const isCurrent = name === resumeSignal(node.name, position);
  if (isOver || !isCurrent || inbox.has(name)) {
    throw new SheafError(
      'wait_ended',
      `"${node.name}" is not waiting any more: it was already called, timed out or was passed over.`,
    );
  }
  if (!(await app.engine.intake.signal(tx, { runId: run.id, name, payload }))) {
    throw new SheafError('run_ended', `The run has already ended: it is ${run.status}.`);
  }
}

/** The loops around a node, outermost first, and then the node. */
function trailTo(graph: Graph, name: string): GraphNode[] {
  for (const node of graph.nodes) {
    if (node.name === name) return [node];
    const inner = node.body ? trailTo(node.body, name) : [];
    if (inner.length > 0) return [node, ...inner];
  }
  return [];
}

/** Where the run is in each loop of the trail, with 0 for one not yet begun, and whether it is past the node. */
function progressAlong({ root }: RunState, trail: GraphNode[]) {
  const position: number[] = [];
  let frame: Frame | undefined = root;
  let isOver = false;
  for (const node of trail) {
    const step = frame?.steps.get(node.name);
    isOver ||= step !== undefined && isSettled(step);
    const loop: OpenLoop | undefined = frame?.loops.get(node.name);
    if (node.body) position.push(loop?.index ?? 0);
    frame = loop?.frame;
  }
  return { position, isOver };
}
