import { createContext, useContext, useMemo } from 'react';
import type { RunRecord, StepRecord } from '../../../../src/api/runs.js';
import { useLiveRun } from '../../api/live-run.js';
import { useApi } from '../../api/queries.js';
import { loopFailure } from '../../run/steps.js';
import { indexOf } from '../model/graph.js';
import { useEditorState } from './context.js';

export interface LastRun {
  run: RunRecord | undefined;
  /** For a node in a loop, the step of the first item that reached it, or the one that failed. */
  steps: ReadonlyMap<string, StepRecord>;
}

export const NO_RUN: LastRun = { run: undefined, steps: new Map() };
export const LastRunContext = createContext(NO_RUN);

export function useLastRun(): LastRun {
  return useContext(LastRunContext);
}

/** The run that was started here, or before that the workflow's newest. */
export function useLastRunQuery(): LastRun {
  const workflow = useEditorState((state) => state.workflow?.id);
  const started = useEditorState((state) => state.runId);
  const hasLoop = useEditorState(
    ({ history }) => indexOf(history.present).size > Object.keys(history.present.nodes).length,
  );
  const newest = useApi('listRuns', { query: { workflow, limit: 1 } }, { enabled: !!workflow && !started });
  const run = useLiveRun(started ?? newest.data?.items[0]?.id).data;
  const params = { id: run?.id ?? '' };
  const items = useApi(
    'listItemSteps',
    { params, query: { limit: 200 } },
    { enabled: run !== undefined && hasLoop, refetchInterval: run?.status === 'running' && 1000 },
  ).data?.items;
  // The item that failed is the last, so in a long loop it is not among those.
  const failure = loopFailure(run?.steps.find(({ node }) => node === run.error?.node));
  const failed = useApi(
    'listItemSteps',
    { params, query: { nodes: failure?.node, position: String(failure?.item) } },
    { enabled: failure !== undefined },
  ).data?.items;
  return useMemo(() => {
    const inLoops = [...(items ?? []), ...(failed ?? [])]
      .toReversed()
      .sort((a, b) => weightOf(a) - weightOf(b));
    return { run, steps: new Map([...inLoops, ...(run?.steps ?? [])].map((step) => [step.node, step])) };
  }, [run, items, failed]);
}

function weightOf({ status }: StepRecord): number {
  return ['skipped', 'completed', 'failed'].indexOf(status);
}
