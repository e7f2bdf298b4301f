import { useReactFlow } from '@xyflow/react';
import { type RefObject, useEffect } from 'react';
import { CARD, canvasBoxOf, GAP } from '../model/layout.js';
import { useEditor, useEditorState } from '../state/context.js';
import { FIT } from './Surface.js';

/** How far a stretch must move to lie within the room, with a margin. */
function shiftInto(start: number, length: number, room: number): number {
  return Math.max(GAP.x - start, Math.min(0, room - GAP.x - start - length));
}

/** Moves the view no further than it takes to show what was asked for. */
export function useReveal(frame: RefObject<HTMLElement | null>): void {
  const editor = useEditor();
  const reveal = useEditorState((state) => state.reveal);
  const { fitView, getViewport, setViewport } = useReactFlow();
  useEffect(() => {
    if (!reveal || !frame.current) return;
    const [name] = reveal.nodes;
    if (name === undefined) return void fitView(FIT);
    const box = canvasBoxOf(editor.file, name, editor.ports);
    const { x, y, zoom } = getViewport();
    const { clientWidth, clientHeight } = frame.current;
    const showsItsName = x + (box.x + CARD.width / 2) * zoom < clientWidth;
    if (reveal.onlyIfHidden && showsItsName) return;
    void setViewport({
      x: x + shiftInto(x + box.x * zoom, box.width * zoom, clientWidth),
      y: y + shiftInto(y + box.y * zoom, box.height * zoom, clientHeight),
      zoom,
    });
  }, [reveal, editor, frame, fitView, getViewport, setViewport]);
}
