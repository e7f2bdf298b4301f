import { Button, Modal } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconRefresh } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import { Loading } from '../ui/QueryState.js';
import type { RetryProps } from './RetryForm.js';

const RetryForm = lazy(() => import('./RetryForm.js'));

export function RetryButton({ view, from, workflow, primary }: RetryProps & { primary?: boolean }) {
  const [opened, { open, close }] = useDisclosure();
  // A loop starts again as a whole.
  const start = view.nodes.get(from.loops[0] ?? '') ?? from;
  const title = `Retry from "${start.name}"`;
  return (
    <>
      <Button
        variant={primary ? 'filled' : 'default'}
        size={primary ? 'sm' : 'xs'}
        leftSection={<IconRefresh size={16} />}
        onClick={open}
      >
        {primary ? 'Fix and retry' : title}
      </Button>
      <Modal opened={opened} onClose={close} title={title} size="xl" closeOnClickOutside={false}>
        <Suspense fallback={<Loading />}>
          <RetryForm view={view} from={start} workflow={workflow} onCancel={close} />
        </Suspense>
      </Modal>
    </>
  );
}
