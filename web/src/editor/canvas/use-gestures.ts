import { type Connection, type ReactFlowProps, useReactFlow } from '@xyflow/react';
import { useMemo } from 'react';
import { DEFAULT_PORT } from '../../../../src/definition/file.js';
import { canConnect, connect, type Link } from '../model/edges.js';
import { loopOf } from '../model/graph.js';
import { CARD, canvasBoxOf, loopAt, originOf, type Point, setPositions, within } from '../model/layout.js';
import { isTrigger, moveToLevel } from '../model/nodes.js';
import { add, askForNode } from '../state/commands.js';
import { useEditor } from '../state/context.js';
import type { Editor } from '../state/editor.js';
import type { FlowEdge, FlowNode } from './elements.js';

export const DRAGGED_TYPE = 'application/x-sheaf-node-type';

function linkOf({ source, sourceHandle, target }: Connection | FlowEdge): Link {
  return { from: source, port: sourceHandle ?? DEFAULT_PORT, to: target };
}

function move(editor: Editor, moves: { id: string; position?: Point }[]): void {
  const placed = moves.flatMap(({ id, position }): [string, Point][] => {
    if (!position) return [];
    const loop = loopOf(editor.file, id);
    const origin = originOf(editor.file, loop);
    return [[id, within(editor.file, loop, { x: origin.x + position.x, y: origin.y + position.y })]];
  });
  if (placed.length > 0) editor.edit((file) => setPositions(file, placed), 'move');
}

function dropIntoLoop(editor: Editor, name: string): void {
  const { file, ports } = editor;
  const point = canvasBoxOf(file, name, ports);
  const loop = loopAt(file, { x: point.x + CARD.width / 2, y: point.y + CARD.height / 2 }, ports, name);
  if (loop === undefined || loop === loopOf(file, name) || isTrigger(file, name, editor.catalogue)) return;
  editor.edit(() => moveToLevel(file, name, { loop, point }, ports), 'move');
}

/** What the pointer does on the canvas, as changes to the file. */
export function useGestures(): ReactFlowProps<FlowNode, FlowEdge> {
  const editor = useEditor();
  const { screenToFlowPosition } = useReactFlow();
  return useMemo(() => {
    const cardAt = ({ clientX, clientY }: { clientX: number; clientY: number }) => {
      const { x, y } = screenToFlowPosition({ x: clientX, y: clientY });
      return { pointer: { x, y }, point: { x: x - CARD.width / 2, y: y - CARD.height / 2 } };
    };
    const isValid = (link: Link) =>
      canConnect(editor.file, link) && !isTrigger(editor.file, link.to, editor.catalogue);
    return {
      onNodesChange(changes) {
        move(editor, changes.getByType('position'));
        const selects = changes.getByType('select');
        const selection = new Set(editor.state.selection);
        for (const { id, selected } of selects) selection[selected ? 'add' : 'delete'](id);
        if (selects.length > 0) editor.select([...selection]);
      },
      onNodeDragStart: () => editor.endStep(),
      onNodeDragStop(_, node, dragged) {
        if (dragged.length === 1) dropIntoLoop(editor, node.id);
        editor.endStep();
      },
      // The panel that a click opens may cover the node.
      onNodeClick: (_, { id }) => editor.set({ reveal: { nodes: [id], onlyIfHidden: true } }),
      onNodeDoubleClick: (_, { id }) => editor.set({ renaming: id }),
      onNodeContextMenu(event, { id }) {
        if (!editor.canEdit) return;
        event.preventDefault();
        if (!editor.state.selection.includes(id)) editor.select([id]);
        editor.set({ menu: { node: id, x: event.clientX, y: event.clientY } });
      },
      onPaneClick: () => editor.set({ selection: [], spot: undefined, menu: undefined }),
      isValidConnection: (connection) => isValid(linkOf(connection)),
      onConnect: (connection) => editor.edit((file) => connect(file, linkOf(connection))),
      // A line let go anywhere on a node connects to it, and one let go on empty canvas asks for a new node.
      onConnectEnd(event, { isValid: connected, fromHandle }) {
        if (connected || fromHandle?.type !== 'source' || !(event instanceof MouseEvent)) return;
        const after = { from: fromHandle.nodeId, port: fromHandle.id ?? DEFAULT_PORT };
        const to = (event.target as Element).closest('.react-flow__node')?.getAttribute('data-id');
        if (to && isValid({ ...after, to })) editor.edit((file) => connect(file, { ...after, to }));
        else if ((to ?? undefined) === loopOf(editor.file, after.from)) {
          setTimeout(() => askForNode(editor, { after, point: cardAt(event).point }));
        }
      },
      onDragOver(event) {
        if (event.dataTransfer.types.includes(DRAGGED_TYPE)) event.preventDefault();
      },
      onDrop(event) {
        const type = editor.catalogue.get(event.dataTransfer.getData(DRAGGED_TYPE));
        const { pointer, point } = cardAt(event);
        if (type) add(editor, type, { point, loop: loopAt(editor.file, pointer, editor.ports) });
      },
    };
  }, [editor, screenToFlowPosition]);
}
