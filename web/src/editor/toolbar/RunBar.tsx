import { Anchor, Button, Text } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { Link } from 'react-router';
import { hasEnded, type RunRecord } from '../../../../src/api/runs.js';
import { api } from '../../api/client.js';
import { useAction } from '../../api/queries.js';
import { StatusBadge } from '../../ui/StatusBadge.js';
import classes from '../Editor.module.css';
import { brief } from '../expressions/preview.js';
import { IconButton } from '../forms/buttons.js';
import { useEditor, useEditorState } from '../state/context.js';
import { useLastRun } from '../state/last-run.js';

function outcomeOf({ status, error, output, steps }: RunRecord): string {
  if (error) return error.node ? `${error.node}: ${error.message}` : error.message;
  if (status === 'completed') return brief(output, 300);
  const busy = steps.filter((step) => step.status === 'running' || step.status === 'waiting');
  return busy.length > 0 ? `At ${busy.map(({ node }) => node).join(', ')}` : '';
}

export function RunBar() {
  const editor = useEditor();
  const started = useEditorState((state) => state.runId);
  const { run } = useLastRun();
  const cancel = useAction((id: string) => api.cancelRun({ params: { id } }), { refresh: ['getRun'] });
  if (!run || run.id !== started) return null;
  return (
    <div className={classes.runBar} role="status" aria-label="Run">
      <StatusBadge status={run.status} />
      {run.dryRun && (
        <Text size="xs" fw={600} flex="none">
          Dry run
        </Text>
      )}
      <Text
        size="xs"
        lineClamp={run.error ? 3 : 1}
        flex={1}
        ff={run.status === 'completed' ? 'monospace' : undefined}
      >
        {outcomeOf(run)}
      </Text>
      {!hasEnded(run) && (
        <Button size="compact-xs" variant="default" onClick={() => cancel.mutate(run.id)}>
          Cancel
        </Button>
      )}
      <Anchor component={Link} to={`/runs/${run.id}`} size="xs" flex="none">
        Open the run
      </Anchor>
      <IconButton
        label="Clear the run"
        icon={IconX}
        size="sm"
        onClick={() => editor.set({ runId: undefined })}
      />
    </div>
  );
}
