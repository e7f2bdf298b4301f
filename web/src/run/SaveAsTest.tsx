import { Button } from '@mantine/core';
import { IconTestPipe } from '@tabler/icons-react';
import type { RunRecord } from '../../../src/api/runs.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';

/** Not a plain link: the server plays the run twice first, and may refuse with a reason that should be shown. */
export function SaveAsTest({ run }: { run: RunRecord }) {
  const saving = useAction(
    async () => {
      const reply = await api.saveRunAsTest({ params: { id: run.id } });
      const href = URL.createObjectURL(await reply.blob());
      Object.assign(document.createElement('a'), { href, download: `${run.workflow}.test.yaml` }).click();
      URL.revokeObjectURL(href);
    },
    { done: `Keep it beside ${run.workflow}.yaml, and run it with sheaf test.`, refresh: ['getRun'] },
  );
  if (run.sensitive || run.status === 'cancelled') return null;
  return (
    <Button
      variant="default"
      leftSection={<IconTestPipe size={16} />}
      loading={saving.isPending}
      onClick={() => saving.mutate()}
    >
      Save as test
    </Button>
  );
}
