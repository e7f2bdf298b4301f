import { Badge, Loader, type MantineSize } from '@mantine/core';
import { sentence } from './format.js';

const COLORS = new Map(
  Object.entries({
    running: 'blue',
    waiting: 'yellow',
    pending: 'yellow',
    paused: 'yellow',
    completed: 'green',
    approved: 'green',
    active: 'green',
    ready: 'green',
    failed: 'red',
    rejected: 'red',
    invalid: 'red',
    timed_out: 'orange',
  }),
);

export function statusColor(status: string): string {
  return COLORS.get(status) ?? 'gray';
}

export function StatusBadge({ status, size = 'md' }: { status: string; size?: MantineSize }) {
  return (
    <Badge
      color={statusColor(status)}
      size={size}
      miw="max-content"
      leftSection={status === 'running' && <Loader size={10} color="currentColor" />}
    >
      {sentence(status)}
    </Badge>
  );
}
