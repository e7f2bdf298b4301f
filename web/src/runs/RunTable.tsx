import { Group, Text } from '@mantine/core';
import type { RunSummary } from '../../../src/api/runs.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { RowLink } from '../ui/RowLink.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { useWorkflowName } from '../workflows/WorkflowName.js';
import { RunMarks } from './RunMarks.js';
import { durationOf, runTitle } from './run-facts.js';

interface Props {
  label: string;
  runs: RunSummary[];
  /** A column of boxes to tick. */
  selection?: Column<RunSummary> | false;
}

export function RunTable({ label, runs, selection = false }: Props) {
  const nameOf = useWorkflowName();
  return (
    <DataTable
      label={label}
      rows={runs}
      rowKey={({ id }) => id}
      to={({ id }) => `/runs/${id}`}
      columns={[
        selection,
        { title: 'Status', width: 120, cell: ({ status }) => <StatusBadge status={status} /> },
        { title: 'Run', cell: (run) => <Subject run={run} /> },
        { title: 'Workflow', width: 200, cell: (run) => nameOf(run.workflowId) ?? run.workflow },
        { title: 'Started', width: 130, cell: ({ createdAt }) => <Time value={createdAt} /> },
        { title: 'Took', width: 110, align: 'right', cell: (run) => durationOf(run) ?? '–' },
      ]}
    />
  );
}

function Subject({ run }: { run: RunSummary }) {
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <Text span inherit truncate>
          <RowLink to={`/runs/${run.id}`}>{runTitle(run)}</RowLink>
        </Text>
        <RunMarks run={run} />
      </Group>
      {run.error && (
        <Text size="xs" c="dimmed" truncate title={run.error.message}>
          {run.error.node && `${run.error.node}: `}
          {run.error.message}
        </Text>
      )}
    </>
  );
}
