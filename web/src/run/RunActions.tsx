import { Button } from '@mantine/core';
import { IconPlayerStop } from '@tabler/icons-react';
import { hasEnded } from '../../../src/api/runs.js';
import type { WorkflowDetail } from '../../../src/api/workflows.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { confirm } from '../ui/confirm.js';
import { RetryButton } from './RetryButton.js';
import { SaveAsTest } from './SaveAsTest.js';
import type { RunView } from './steps.js';

export function RunActions({ view, workflow }: { view: RunView; workflow: WorkflowDetail }) {
  const { run } = view;
  const canAct = useCan('member');
  const cancel = useAction(() => api.cancelRun({ params: { id: run.id } }));
  const failed = view.nodes.get(run.error?.node ?? '');

  async function askToCancel() {
    const message =
      'Nothing new will start, and its reviews and child runs end too. What it has already written or sent stays.';
    if (await confirm({ title: 'Stop this run?', message, action: 'Stop the run', danger: true }))
      cancel.mutate();
  }

  if (!canAct) return null;
  if (hasEnded(run)) {
    return (
      <>
        <SaveAsTest run={run} />
        {failed && <RetryButton view={view} from={failed} workflow={workflow} primary />}
      </>
    );
  }
  return (
    <Button
      variant="default"
      leftSection={<IconPlayerStop size={16} />}
      loading={cancel.isPending}
      onClick={askToCancel}
    >
      Cancel run
    </Button>
  );
}
