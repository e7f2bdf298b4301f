import { Badge } from '@mantine/core';
import type { RunSummary } from '../../../src/api/runs.js';

export function RunMarks({ run }: { run: RunSummary & { retried?: boolean } }) {
  const marks = [
    run.dryRun && 'Dry run',
    run.retryOf && 'Retry',
    run.retried && 'Retried',
    run.parentId && 'Child',
    run.sensitive && 'Sensitive',
  ];
  return marks.filter(Boolean).map((mark) => (
    <Badge key={String(mark)} color="gray" size="sm" flex="none">
      {mark}
    </Badge>
  ));
}
