import { Group, Text } from '@mantine/core';
import type { RunListing } from '../../../src/api/runs.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { RowLink } from '../ui/RowLink.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { WorkflowName } from '../workflows/WorkflowName.js';
import { RunMarks } from './RunMarks.js';
import { durationOf, runTitle } from './run-facts.js';

interface Props {
  label: string;
  runs: RunListing[];
  /** A column of boxes to tick. */
  selection?: Column<RunListing> | false;
}

export function RunTable({ label, runs, selection = false }: Props) {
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
        { title: 'Workflow', width: 200, cell: (run) => <WorkflowName of={run} /> },
        { title: 'Started', width: 130, cell: ({ createdAt }) => <Time value={createdAt} /> },
        { title: 'Took', width: 110, align: 'right', cell: (run) => durationOf(run) ?? '–' },
      ]}
    />
  );
}

function Subject({ run }: { run: RunListing }) {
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
