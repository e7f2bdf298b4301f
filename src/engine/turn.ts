import { SheafError } from '../core/errors.js';
import { checkedJson } from '../core/payload.js';
import { CANCEL_SIGNAL, childSignal } from '../runs/inbox.js';
import type { RunResult } from '../runs/step.js';
import { advance } from './advance.js';
import {
  dueLaunches,
  failSuspects,
  hasHeavyWork,
  type Launch,
  type Report,
  recordReports,
} from './outside.js';
import { holdsPlace, passPlaceOn, stepAside } from './places.js';
import type { RunState } from './run-state.js';
import { RunScope } from './scope.js';
import { stopFrame } from './stopping.js';
import type { Stretch } from './stretch.js';

/** Bystanders of a crash are counted too, so this leaves room for a run that is merely unlucky. */
export const MAX_TAKEOVERS = 10;

/** What the owner does once the stretch is committed. */
export interface Turn {
  state: RunState;
  launches: Launch[];
  /** There is more to do right away. */
  yielded: boolean;
  /** It has work in the document pool. */
  heavy: boolean;
  /** When the first of its timers is due. */
  wakeAt: number | null;
}

/** Everything that happens to a run in one commit. */
export async function takeTurn(stretch: Stretch, reports: ReadonlyMap<string, Report>): Promise<Turn> {
  const { state, inbox, tx, services } = stretch;
  const { run } = state;
  const { lane, lane_state: laneStateBefore } = run;
  if (run.inbox_size > 0) await inbox.load();
  const cancelled = inbox.has(CANCEL_SIGNAL);

  if (cancelled || (await holdsPlace(stretch))) await work(stretch, reports, cancelled);
  else Object.assign(run, { status: 'queued', lane_state: 'queued' });

  const ended = state.result !== null;
  const turn = decideNext(stretch);
  if (ended) await inbox.discard();
  if (run.status === 'waiting') await stepAside(stretch);
  run.inbox_size = inbox.size;
  await state.save(tx, services.codec);

  if (lane !== null && laneStateBefore !== run.lane_state) await passPlaceOn(stretch, lane);
  if (ended) await announceEnd(stretch);
  return turn;
}

/** Settles whether the owner carries on with the run, or lets it go and when it is due again. */
function decideNext(stretch: Stretch): Turn {
  const { state, inFlight, yielded, runtime } = stretch;
  const { run } = state;
  const atRest = { state, launches: [], yielded: false, heavy: false, wakeAt: null };
  run.wake_at = null;
  run.heavy = 0;
  if (run.status === 'running') {
    const [launches, heavy, wakeAt] = [dueLaunches(stretch), hasHeavyWork(stretch), firstTimer(state)];
    if (heavy && !runtime.admitHeavy(run.id) && inFlight.size === 0) {
      Object.assign(run, { status: 'queued', heavy: 1, wake_at: stretch.now });
    } else if (launches.length > 0 || inFlight.size > 0 || yielded) {
      return { state, launches, yielded, heavy, wakeAt };
    } else {
      run.status = 'waiting';
      run.wake_at = wakeAt;
    }
  }
  run.owner = null;
  return atRest;
}

async function work(
  stretch: Stretch,
  reports: ReadonlyMap<string, Report>,
  cancelled: boolean,
): Promise<void> {
  const { root, run } = stretch.state;
  run.status = 'running';
  run.started_at ??= stretch.now;
  if (reports.size > 0) await recordReports(stretch, reports);
  if (run.takeovers >= MAX_TAKEOVERS) failSuspects(stretch);
  if (!cancelled) await advance(stretch, root);
  if (cancelled || root.failure) {
    stretch.yielded = false;
    const error = root.failure ?? null;
    if (await stopFrame(stretch, root)) end(stretch, error ? 'failed' : 'cancelled', { output: null, error });
  } else if (root.finished) {
    const result = outputOf(stretch);
    end(stretch, result.error ? 'failed' : 'completed', result);
  }
}

function outputOf(stretch: Stretch): RunResult {
  const { state, now } = stretch;
  const last = state.root.lastPayload();
  if (!state.workflow.output) return { output: last, error: null };
  try {
    const output = state.workflow.output.render(
      new RunScope(stretch, state.root, last, { now, runId: state.run.id }),
    );
    checkedJson(output, 'The output');
    return { output, error: null };
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    const message = `The workflow's output could not be made. ${error.message}`;
    return { output: null, error: { code: error.code, message, node: null } };
  }
}

function end({ state, now }: Stretch, status: 'completed' | 'failed' | 'cancelled', result: RunResult): void {
  const { run } = state;
  state.result = result;
  run.status = status;
  run.finished_at = now;
  run.lane = null;
  run.lane_state = null;
}

function firstTimer(state: RunState): number | null {
  const times = state.waitingSteps().flatMap((step) => step.retryAt ?? step.wait?.until ?? []);
  return times.length > 0 ? Math.min(...times) : null;
}

async function announceEnd({ tx, state, runtime }: Stretch): Promise<void> {
  const { run, result } = state;
  if (run.status === 'failed' && !run.dry_run) await runtime.onFailure?.(tx, state);
  if (run.parent_id !== null) {
    const payload = {
      id: run.id,
      status: run.status,
      output: result?.output ?? null,
      error: result?.error ? { ...result.error } : null,
    };
    await runtime.intake.signal(tx, {
      runId: run.parent_id,
      name: childSignal(run.id),
      payload,
      sealed: run.sealed === 1,
    });
  }
}
