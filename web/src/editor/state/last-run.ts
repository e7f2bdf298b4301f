import { createContext, useContext, useMemo } from 'react';
import type { RunRecord, StepRecord } from '../../../../src/api/runs.js';
import { useLiveRun } from '../../api/live-run.js';
import { useApi } from '../../api/queries.js';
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
  const items = useApi(
    'listItemSteps',
    { params: { id: run?.id ?? '' }, query: { limit: 200 } },
    { enabled: run !== undefined && hasLoop, refetchInterval: run?.status === 'running' && 1000 },
  ).data?.items;
  return useMemo(() => {
    const inLoops = (items ?? []).toReversed().sort((a, b) => weightOf(a) - weightOf(b));
    return { run, steps: new Map([...inLoops, ...(run?.steps ?? [])].map((step) => [step.node, step])) };
  }, [run, items]);
}

function weightOf({ status }: StepRecord): number {
  return ['skipped', 'completed', 'failed'].indexOf(status);
}
