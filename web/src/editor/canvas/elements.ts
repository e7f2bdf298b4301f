import { type Edge, type Node, type NodeHandle, Position } from '@xyflow/react';
import type { WorkflowProblem } from '../../../../src/api/common.js';
import type { StepRecord } from '../../../../src/api/runs.js';
import { ERROR_PORT, type NodeFile, type WorkflowFile } from '../../../../src/definition/file.js';
import { sentence } from '../../ui/format.js';
import { edgeText, type Link, linksOf } from '../model/edges.js';
import { indexOf, type Placed } from '../model/graph.js';
import { boxOf, CARD, type Size } from '../model/layout.js';
import type { Catalogue, Ports } from '../model/ports.js';

export type CardData = {
  type: string;
  caption: string;
  ports: readonly string[];
  hasInput: boolean;
  inLoop: boolean;
  /** Only on a loop. */
  bodySize: number | undefined;
  disabled: boolean;
  mocked: boolean;
  problems: string[];
  status: StepRecord['status'] | undefined;
};

export type FlowNode = Node<CardData, 'card'>;
export type FlowEdge = Edge<{ link: Link }, 'link'>;

export interface Scene {
  file: WorkflowFile;
  catalogue: Catalogue;
  ports: Ports;
  steps: ReadonlyMap<string, StepRecord>;
  problems: readonly WorkflowProblem[];
  selection: readonly string[];
}

const HANDLE = 12;

export function nodesOf(scene: Scene): FlowNode[] {
  return [...indexOf(scene.file).values()].map((placed) => {
    const { x, y, ...size } = boxOf(scene.file, placed.name, scene.ports);
    const data = dataOf(placed, scene);
    const state = [data.status, data.disabled && 'disabled', data.problems.length > 0 && 'has problems'];
    return {
      id: placed.name,
      type: 'card',
      position: { x, y },
      ...size,
      // Sizes and handles are stated, which spares the canvas a round of measuring after each change.
      measured: size,
      handles: handlesOf(data, size),
      parentId: placed.loop,
      selected: scene.selection.includes(placed.name),
      ariaLabel: [placed.name, data.caption, ...state].filter(Boolean).join(', '),
      data,
    };
  });
}

function dataOf({ name, node, loop }: Placed, scene: Scene): CardData {
  const { catalogue, ports, problems } = scene;
  const type = catalogue.get(node.type);
  return {
    type: node.type,
    caption: [type?.label ?? sentence(node.type), detailOf(node)].filter(Boolean).join(' · '),
    ports: ports.get(name) ?? [],
    hasInput: type?.category !== 'trigger' || node.after !== undefined,
    inLoop: loop !== undefined,
    bodySize: node.body && Object.keys(node.body).length,
    disabled: node.disabled === true,
    mocked: node.mock !== undefined,
    problems: problems.filter((problem) => problem.node === name).map(({ message }) => message),
    status: statusOf(name, scene),
  };
}

/** The body of a skipped loop leaves no steps of its own. */
function statusOf(name: string, scene: Scene): CardData['status'] {
  const step = scene.steps.get(name);
  if (step) return step.status;
  const loop = indexOf(scene.file).get(name)?.loop;
  return loop !== undefined && statusOf(loop, scene) === 'skipped' ? 'skipped' : undefined;
}

function detailOf({ config }: NodeFile): string | undefined {
  const choice = config?.mode ?? config?.operation ?? config?.schema;
  const text = config?.method ?? config?.cron ?? config?.source ?? config?.workflow;
  if (typeof choice === 'string') return sentence(choice);
  return typeof text === 'string' ? text : undefined;
}

/** As a share of the node's width. */
export function portOffset(index: number, count: number): number {
  return (index + 0.5) / count;
}

function handlesOf({ ports }: CardData, { width, height }: Size): NodeHandle[] {
  const at = (x: number, y: number) => ({
    x: x - HANDLE / 2,
    y: y - HANDLE / 2,
    width: HANDLE,
    height: HANDLE,
  });
  return [
    { type: 'target', position: Position.Top, ...at(width / 2, 0) },
    { type: 'source', id: ERROR_PORT, position: Position.Right, ...at(width, CARD.height / 2) },
    ...ports.map((id, index): NodeHandle => {
      const x = width * portOffset(index, ports.length);
      return { type: 'source', id, position: Position.Bottom, ...at(x, height) };
    }),
  ];
}

export function edgesOf({ file, steps }: Pick<Scene, 'file' | 'steps'>, selected?: string): FlowEdge[] {
  const links = linksOf(file).filter(({ from, port }) => port !== '' && indexOf(file).has(from));
  return links.map((link) => {
    const id = `${edgeText(link)}>${link.to}`;
    const fired = steps.get(link.from)?.ports.includes(link.port);
    return {
      id,
      type: 'link',
      source: link.from,
      sourceHandle: link.port,
      target: link.to,
      selected: id === selected,
      className: [fired && 'fired', link.port === ERROR_PORT && 'error'].filter(Boolean).join(' '),
      ariaLabel: `From ${edgeText(link)} to ${link.to}`,
      data: { link },
    };
  });
}
