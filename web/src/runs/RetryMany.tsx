import { Button, Checkbox, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconRefresh } from '@tabler/icons-react';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { plural } from '../ui/format.js';
import { notifyDone, notifyError } from '../ui/notify.js';

export function RetryMany({ ids, onDone }: { ids: string[]; onDone: () => void }) {
  const [opened, { open, close }] = useDisclosure();
  const label = `Retry ${plural(ids.length, 'run')}`;
  const retry = useAction((useActiveVersion: boolean) => api.retryRuns({ body: { ids, useActiveVersion } }), {
    quiet: true,
    onSuccess: ({ items }) => {
      const refusals = items.flatMap(({ error }) => error?.message ?? []);
      const started = items.length - refusals.length;
      if (started > 0) notifyDone(`Started ${plural(started, 'retry', 'retries')}.`);
      if (refusals.length > 0) {
        notifyError(
          `${plural(refusals.length, 'run')} could not be retried. ${[...new Set(refusals)].slice(0, 3).join(' ')}`,
        );
      }
      close();
      onDone();
    },
  });

  if (ids.length === 0) return null;
  return (
    <>
      <Button leftSection={<IconRefresh size={16} />} onClick={open}>
        {label}
      </Button>
      <Modal opened={opened} onClose={close} title={label}>
        <Form
          submit="Retry"
          action={retry}
          onSubmit={(field) => retry.mutate(field('active') !== '')}
          onCancel={close}
        >
          <Text size="sm">
            Each starts again at the step that failed. The steps before it are reused, not repeated.
          </Text>
          <Checkbox
            name="active"
            label="Use each workflow's active version"
            description="Tick this if you have mended the workflow since."
          />
        </Form>
      </Modal>
    </>
  );
}
