import { useComputedColorScheme } from '@mantine/core';
import { Background, Controls, ReactFlow, type ReactFlowProps } from '@xyflow/react';
import '@xyflow/react/style.css';
import type { FlowEdge, FlowNode } from './elements.js';
import classes from './Surface.module.css';

export const FIT = { maxZoom: 1, padding: '32px' } as const;

/** The drawing surface that the editor and a run's graph share. */
export function Surface({ children, ...props }: ReactFlowProps<FlowNode, FlowEdge>) {
  return (
    <ReactFlow
      className={classes.surface}
      forceColorMode={useComputedColorScheme()}
      minZoom={0.1}
      maxZoom={1.5}
      deleteKeyCode={null}
      zoomOnDoubleClick={false}
      connectOnClick={false}
      {...props}
    >
      <Background gap={16} size={1.2} />
      <Controls showInteractive={false} fitViewOptions={FIT} />
      {children}
    </ReactFlow>
  );
}
