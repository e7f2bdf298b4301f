import { Text } from '@mantine/core';
import { Link } from 'react-router';
import type { RunGlance } from '../../../src/api/runs.js';
import { StatusBadge } from '../ui/StatusBadge.js';

export function RunGlanceLink({ run }: { run: RunGlance | null }) {
  if (!run) {
    return (
      <Text span inherit c="dimmed">
        Not run
      </Text>
    );
  }
  return (
    <Link to={`/runs/${run.id}`} title="Open the run" style={{ textDecoration: 'none' }}>
      <StatusBadge status={run.status} />
    </Link>
  );
}
