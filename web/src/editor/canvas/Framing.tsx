import { clamp } from '@mantine/hooks';
import {
  getViewportForBounds,
  type Node,
  type Rect,
  useReactFlow,
  useViewportStore,
  type Viewport,
} from '@xyflow/react';
import { useLayoutEffect, useRef } from 'react';
import { overlap, type Size } from '../model/layout.js';
import { FIT } from './Surface.js';

/** Below this, the names on the nodes cannot be read. */
const LEAST_ZOOM = 0.5;
const CLOSE_ZOOM = 0.8;
const MARGIN = 32;

/** Along one axis, the offset nearest to the wanted one that leaves no room empty while a part is out of sight. */
function filling(room: number, start: number, length: number, wanted: number): number {
  const atStart = MARGIN - start * CLOSE_ZOOM;
  const atEnd = room - MARGIN - (start + length) * CLOSE_ZOOM;
  return atEnd > atStart ? (atStart + atEnd) / 2 : clamp(wanted, atEnd, atStart);
}

/** All of the drawing if it can be read like that, or else the part around the focus. */
function viewOf(whole: Rect, focus: Rect, { width, height }: Size): Viewport {
  const fitted = getViewportForBounds(whole, width, height, 0, FIT.maxZoom, FIT.padding);
  if (fitted.zoom >= LEAST_ZOOM) return fitted;
  const centred = getViewportForBounds(focus, width, height, CLOSE_ZOOM, CLOSE_ZOOM, 0);
  return {
    x: filling(width, whole.x, whole.width, centred.x),
    y: filling(height, whole.y, whole.height, centred.y),
    zoom: CLOSE_ZOOM,
  };
}

function partShown({ x, y, zoom }: Viewport, { width, height }: Size): Rect {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

/** Sets a surface's first view, and moves it when `focus` names a node out of sight, or a resize hides them all. */
export function Framing({ focus }: { focus?: string | null | undefined }) {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const framed = useRef<{ focus: typeof focus }>(undefined);

  useLayoutEffect(() => {
    if (!flow.viewportInitialized || !width) return;
    const before = framed.current;
    framed.current = { focus };
    const nodes = flow.getNodes();
    const node = nodes.find(({ id }) => id === focus) ?? nodes.find(({ selected }) => selected) ?? nodes[0];
    if (!node) return;
    const room = { width, height };
    const isShown = (each: Node) => overlap(flow.getNodesBounds([each]), partShown(flow.getViewport(), room));
    if (before && (before.focus === focus ? nodes : [node]).some(isShown)) return;
    void flow.setViewport(viewOf(flow.getNodesBounds(nodes), flow.getNodesBounds([node]), room));
  }, [flow, focus, width, height]);
  return null;
}
