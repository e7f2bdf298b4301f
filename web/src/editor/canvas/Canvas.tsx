import { Text, ThemeIcon } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconBolt } from '@tabler/icons-react';
import { MiniMap, type OnEdgesChange } from '@xyflow/react';
import { memo, useCallback, useMemo, useRef, useState } from 'react';
import classes from '../Editor.module.css';
import { disconnect } from '../model/edges.js';
import { remove } from '../state/commands.js';
import { useBehaviour, useEditor, useEditorState, useFile, usePorts, useProblems } from '../state/context.js';
import { NO_RUN, useLastRun } from '../state/last-run.js';
import { unlessBusy } from '../state/use-shortcuts.js';
import { EditableEdge } from './EditableEdge.js';
import { EditableNode } from './EditableNode.js';
import { edgesOf, type FlowEdge, type FlowNode, nodesOf } from './elements.js';
import { Framing } from './Framing.js';
import { NodeMenu } from './NodeMenu.js';
import { Surface } from './Surface.js';
import { useGestures } from './use-gestures.js';
import { useReveal } from './use-reveal.js';
import { useStable } from './use-stable.js';

const NODE_TYPES = { card: EditableNode };
const EDGE_TYPES = { link: EditableEdge };
const SNAP: [number, number] = [8, 8];
const FIRST_VIEW = { x: 170, y: 72, zoom: 1 };
const MAP_SIZE = { width: 140, height: 100 };
const NODES_WORTH_A_MAP = 20;

export function Canvas() {
  const editor = useEditor();
  const [file, ports, problems] = [useFile(), usePorts(), useProblems()];
  const selection = useEditorState((state) => state.selection);
  const lastRun = useLastRun();
  const { steps } = useEditorState((state) => state.runId) ? lastRun : NO_RUN;
  const [selectedEdge, setSelectedEdge] = useState<string>();
  const scene = useMemo(
    () => ({ file, catalogue: editor.catalogue, ports, problems, selection, steps }),
    [file, editor, ports, problems, selection, steps],
  );
  const nodes = useStable(useMemo(() => nodesOf(scene), [scene]));
  const behaviour = useBehaviour();
  const edges = useStable(
    useMemo(() => edgesOf({ file: behaviour, steps }, selectedEdge), [behaviour, steps, selectedEdge]),
  );
  const frame = useRef<HTMLDivElement>(null);
  useReveal(frame);

  const removeSelected = unlessBusy(() => {
    const link = edges.find(({ selected }) => selected)?.data?.link;
    if (link && selection.length === 0) editor.edit((current) => disconnect(current, link));
    remove(editor, selection);
  });
  useHotkeys(['Delete', 'Backspace'].map((key) => [key, removeSelected, { preventDefault: false }]));

  return (
    <div ref={frame} className={classes.canvas}>
      <Drawing nodes={nodes} edges={edges} onSelectEdge={setSelectedEdge} />
      {nodes.length === 0 && (
        <div className={classes.welcome}>
          <ThemeIcon variant="light" size={48} radius="xl">
            <IconBolt size={24} stroke={1.6} aria-hidden />
          </ThemeIcon>
          <Text fw={600}>Start with a trigger</Text>
          <Text c="dimmed" size="sm" maw={320}>
            A trigger brings documents in. Click one in the list, or drag it here. Each node that you click
            next is added after the selected one.
          </Text>
        </div>
      )}
      <NodeMenu />
    </div>
  );
}

interface DrawingProps {
  nodes: FlowNode[];
  edges: FlowEdge[];
  onSelectEdge: (id: string | undefined) => void;
}

// Most typing changes no node and no edge. React Flow would still tell each of them that its props are new.
const Drawing = memo(({ nodes, edges, onSelectEdge }: DrawingProps) => {
  const { canEdit } = useEditor();
  const [openedWithNodes] = useState(nodes.length > 0);
  const onEdgesChange = useCallback<OnEdgesChange<FlowEdge>>(
    (changes) => {
      const selects = changes.getByType('select');
      if (selects.length > 0) onSelectEdge(selects.find(({ selected }) => selected)?.id);
    },
    [onSelectEdge],
  );
  return (
    <Surface
      {...useGestures()}
      aria-label="Canvas"
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      nodesDraggable={canEdit}
      nodesConnectable={canEdit}
      selectNodesOnDrag={false}
      snapToGrid
      snapGrid={SNAP}
      defaultViewport={FIRST_VIEW}
      onEdgesChange={onEdgesChange}
    >
      {openedWithNodes && <Framing />}
      {nodes.length > NODES_WORTH_A_MAP && <MiniMap pannable zoomable style={MAP_SIZE} />}
    </Surface>
  );
});
