import { Anchor, Badge, Button, Group, Text, UnstyledButton } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconFlask,
  IconLayoutSidebar,
  IconPlayerPlay,
  IconSitemap,
} from '@tabler/icons-react';
import { Link } from 'react-router';
import { useAction } from '../../api/queries.js';
import classes from '../Editor.module.css';
import { IconButton } from '../forms/buttons.js';
import { redo, undo } from '../model/history.js';
import { tidy } from '../state/commands.js';
import { isUnsaved, useEditor, useEditorState } from '../state/context.js';
import { activate, save } from '../state/saving.js';
import { MoreMenu } from './MoreMenu.js';
import { Problems } from './Problems.js';

export function Toolbar() {
  const editor = useEditor();
  const name = useEditorState(({ history }) => history.present.name);
  const isEmpty = useEditorState(({ history }) => Object.keys(history.present.nodes).length === 0);
  return (
    <div className={classes.toolbar}>
      <Anchor component={Link} to="/workflows" c="dimmed" size="sm">
        Workflows
      </Anchor>
      <Text c="dimmed" aria-hidden>
        /
      </Text>
      <h1>
        <UnstyledButton title="Workflow settings" onClick={() => editor.set({ dialog: 'settings' })}>
          {name || 'Untitled'}
        </UnstyledButton>
      </h1>
      <Standing />
      <Group gap={6} ml="auto" wrap="nowrap">
        {!isEmpty && <Problems />}
        {editor.canEdit && <CanvasTools />}
        {editor.canEdit && <Actions />}
        <MoreMenu />
      </Group>
    </div>
  );
}

function Standing() {
  const workflow = useEditorState((state) => state.workflow);
  const unsaved = useEditorState(isUnsaved);
  const { canEdit } = useEditor();
  const { activeVersion = null, latestVersion, paused } = workflow ?? {};
  const saved = workflow && `Version ${latestVersion}${canEdit ? ' saved' : ', view only'}`;
  return (
    <>
      {activeVersion === null ? (
        <Badge color="gray">Draft</Badge>
      ) : (
        <Badge color={paused ? 'yellow' : 'green'}>
          {paused ? 'Paused' : `Version ${activeVersion} active`}
        </Badge>
      )}
      <Text size="xs" c="dimmed" role="status" aria-label="Saving">
        {unsaved ? 'Unsaved changes' : saved}
      </Text>
    </>
  );
}

function CanvasTools() {
  const editor = useEditor();
  const canUndo = useEditorState(({ history }) => history.past.length > 0);
  const canRedo = useEditorState(({ history }) => history.future.length > 0);
  const paletteOpen = useEditorState((state) => state.paletteOpen);
  return (
    <Group gap={0} wrap="nowrap">
      <IconButton
        label={paletteOpen ? 'Hide the node list' : 'Show the node list'}
        icon={IconLayoutSidebar}
        onClick={() => editor.set({ paletteOpen: !paletteOpen })}
      />
      <IconButton label="Lay out automatically" icon={IconSitemap} onClick={() => tidy(editor)} />
      <IconButton
        label="Undo"
        icon={IconArrowBackUp}
        disabled={!canUndo}
        onClick={() => editor.travel(undo)}
      />
      <IconButton
        label="Redo"
        icon={IconArrowForwardUp}
        disabled={!canRedo}
        onClick={() => editor.travel(redo)}
      />
    </Group>
  );
}

function Actions() {
  const editor = useEditor();
  const invalid = useEditorState(({ validation }) => validation.problems.length > 0);
  const isLive = useEditorState(
    (state) =>
      state.workflow !== undefined &&
      state.workflow.activeVersion === state.workflow.latestVersion &&
      !isUnsaved(state),
  );
  const saving = useAction(() => save(editor), { refresh: ['listStores', 'listWorkflows', 'listVersions'] });
  const activating = useAction(() => activate(editor));
  const saveNow = () => {
    // A name that is still being typed takes effect when its field is left.
    const field = document.activeElement;
    if (field instanceof HTMLInputElement) field.blur();
    saving.mutate();
  };
  const dryRunNow = ({ target }: KeyboardEvent) => {
    // It would take the place of an open dialog, and of what was typed there.
    if (!(target as Element).closest('[role=dialog]')) editor.set({ dialog: 'dryRun' });
  };
  useHotkeys(
    [
      ['mod+S', saveNow],
      ['mod+Enter', dryRunNow],
    ],
    [],
    true,
  );
  const plain = { size: 'xs', variant: 'default' };
  return (
    <>
      <Button
        {...plain}
        leftSection={<IconFlask size={15} />}
        onClick={() => editor.set({ dialog: 'dryRun' })}
      >
        Dry run
      </Button>
      <Button
        {...plain}
        leftSection={<IconPlayerPlay size={15} />}
        onClick={() => editor.set({ dialog: 'run' })}
      >
        Run
      </Button>
      <Button {...plain} loading={saving.isPending} onClick={saveNow}>
        Save
      </Button>
      <Button
        size="xs"
        disabled={invalid || isLive}
        loading={activating.isPending}
        onClick={() => activating.mutate()}
      >
        Activate
      </Button>
    </>
  );
}
