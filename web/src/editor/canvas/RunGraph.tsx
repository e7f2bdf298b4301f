import { BezierEdge, type NodeProps } from '@xyflow/react';
import { useMemo } from 'react';
import type { StepRecord } from '../../../../src/api/runs.js';
import type { JsonObject } from '../../../../src/core/json.js';
import type { WorkflowFile } from '../../../../src/definition/file.js';
import { withPositions } from '../model/arrange.js';
import { portsOf } from '../model/ports.js';
import { edgesOf, type FlowNode, nodesOf, type Scene } from './elements.js';
import { Framing } from './Framing.js';
import { NodeCard } from './NodeCard.js';
import { Surface } from './Surface.js';
import { useCatalogue } from './use-catalogue.js';
import { useStable } from './use-stable.js';

interface Props {
  file: WorkflowFile | JsonObject;
  /** Of several steps of one node, as in a loop, the last is shown. */
  steps: readonly StepRecord[];
  selected?: string | null | undefined;
  onSelect: (node: string) => void;
  /** Each node's ports, as the API reports them. Without this, those that have an edge are drawn. */
  ports?: Record<string, string[]>;
}

const NODE_TYPES = { card: ({ id, data }: NodeProps<FlowNode>) => <NodeCard name={id} data={data} /> };
const EDGE_TYPES = { link: BezierEdge };

/** A workflow with each step's status, to look at and choose from. It fills its parent. */
export function RunGraph({ file, steps, selected, onSelect, ports: reported }: Props) {
  const catalogue = useCatalogue().data;
  const drawing = useMemo(() => {
    const ports = portsOf(file as WorkflowFile, reported ?? {});
    return { ports, file: withPositions(file as WorkflowFile, ports) };
  }, [file, reported]);
  const scene: Scene = {
    ...drawing,
    catalogue: catalogue ?? new Map(),
    steps: new Map(steps.map((step) => [step.node, step])),
    problems: [],
    selection: selected ? [selected] : [],
  };
  return (
    <Surface
      nodes={useStable(nodesOf(scene))}
      edges={useStable(edgesOf(scene))}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      nodesDraggable={false}
      nodesConnectable={false}
      edgesFocusable={false}
      onNodesChange={(changes) => {
        const chosen = changes.getByType('select').find((change) => change.selected);
        if (chosen) onSelect(chosen.id);
      }}
    >
      <Framing focus={selected} />
    </Surface>
  );
}
