import { keepPreviousData, useQueries } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { hasEnded, type RunRecord, type StepRecord } from '../../../src/api/runs.js';
import type { WorkflowFile } from '../../../src/definition/file.js';
import { queryOf } from '../api/queries.js';
import { loopFailure, placeNodes, type RunView } from './steps.js';

const allItems = (results: { data?: { items: StepRecord[] } }[]) =>
  results.flatMap(({ data }) => data?.items ?? []);

export function useRunView(run: RunRecord, file: WorkflowFile) {
  const [chosen, setChosen] = useState<ReadonlyMap<string, number>>(new Map());
  const placed = useMemo(() => placeNodes(file.nodes), [file]);
  const itemOf = (loop: string) =>
    chosen.get(loop) ?? loopFailure(run.steps.find(({ node }) => node === loop))?.item ?? 0;

  const itemSteps = useQueries({
    queries: placed
      .filter(({ node }) => node.body)
      .map(({ name, node, loops }) => ({
        ...queryOf('listItemSteps', {
          params: { id: run.id },
          query: {
            nodes: Object.keys(node.body ?? {}).join(','),
            position: [...loops, name].map(itemOf).join(','),
            limit: 1000,
          },
        }),
        placeholderData: keepPreviousData,
        refetchInterval: !hasEnded(run) && 3000,
      })),
    combine: allItems,
  });

  const steps = useMemo(() => [...run.steps, ...itemSteps], [run.steps, itemSteps]);
  const view: RunView = {
    run,
    nodes: new Map(placed.map((node) => [node.name, node])),
    steps: new Map(steps.map((step) => [step.node, step])),
    itemOf,
  };

  /** The loops inside it begin again at their first item. */
  function chooseItem(loop: string, index: number): void {
    const kept = [...chosen].filter(([name]) => !view.nodes.get(name)?.loops.includes(loop));
    setChosen(new Map([...kept, [loop, index]]));
  }
  return { view, steps, chooseItem };
}
