import { Alert } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { ReactFlowProvider } from '@xyflow/react';
import type { ReactNode } from 'react';
import { messageOf } from '../api/errors.js';
import { Canvas } from './canvas/Canvas.js';
import { Dialogs } from './dialogs/Dialogs.js';
import classes from './Editor.module.css';
import { Inspector } from './inspector/Inspector.js';
import { Palette } from './palette/Palette.js';
import { useEditorState, useSelected } from './state/context.js';
import { LastRunContext, useLastRunQuery } from './state/last-run.js';
import { useShortcuts } from './state/use-shortcuts.js';
import { useUnsaved } from './state/use-unsaved.js';
import { useValidation } from './state/use-validation.js';
import { RunBar } from './toolbar/RunBar.js';
import { Toolbar } from './toolbar/Toolbar.js';

export function Workbench() {
  useShortcuts();
  useUnsaved();
  useDocumentTitle(`${useEditorState(({ history }) => history.present.name)} · Sheaf`);
  return (
    <WithLastRun>
      <div className={classes.workbench}>
        <Toolbar />
        <PaletteIfOpen />
        <div className={classes.middle}>
          <Checking />
          <ReactFlowProvider>
            <Canvas />
          </ReactFlowProvider>
          <RunBar />
        </div>
        <InspectorIfSelected />
      </div>
      <Dialogs />
    </WithLastRun>
  );
}

// Each of these follows a part of the state, so that a change to it does not draw the whole screen again.

function WithLastRun({ children }: { children: ReactNode }) {
  return <LastRunContext value={useLastRunQuery()}>{children}</LastRunContext>;
}

function PaletteIfOpen() {
  return useEditorState((state) => state.paletteOpen) && <Palette />;
}

function InspectorIfSelected() {
  const name = useSelected();
  return name !== undefined && <Inspector name={name} />;
}

function Checking() {
  const error = useValidation();
  return (
    error && (
      <Alert color="yellow" radius={0} p="xs">
        The workflow could not be checked. {messageOf(error)}
      </Alert>
    )
  );
}
