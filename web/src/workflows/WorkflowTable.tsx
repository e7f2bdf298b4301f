import { Group, Text } from '@mantine/core';
import type { WorkflowListing } from '../../../src/api/workflows.js';
import { RunGlanceLink } from '../runs/RunGlanceLink.js';
import { DataTable } from '../ui/DataTable.js';
import { sentence } from '../ui/format.js';
import { RowLink } from '../ui/RowLink.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { WorkflowMenu } from './WorkflowMenu.js';

const editorOf = ({ slug }: WorkflowListing) => `/workflows/${slug}`;

export function WorkflowTable({ workflows }: { workflows: WorkflowListing[] }) {
  return (
    <DataTable
      label="Workflows"
      rows={workflows}
      rowKey={({ id }) => id}
      to={editorOf}
      columns={[
        { title: 'Name', cell: (workflow) => <Name workflow={workflow} /> },
        { title: 'State', width: 190, cell: (workflow) => <State workflow={workflow} /> },
        { title: 'Started by', width: 150, cell: triggersOf },
        { title: 'Last run', width: 130, cell: ({ lastRun }) => <RunGlanceLink run={lastRun} /> },
        { title: 'Changed', width: 130, cell: ({ updatedAt }) => <Time value={updatedAt} /> },
        {
          title: 'Actions',
          hideTitle: true,
          width: 56,
          cell: (workflow) => <WorkflowMenu workflow={workflow} />,
        },
      ]}
    />
  );
}

function triggersOf({ triggers }: WorkflowListing): string {
  return [...new Set(triggers.map(({ type }) => sentence(type)))].join(', ') || '–';
}

function Name({ workflow }: { workflow: WorkflowListing }) {
  return (
    <>
      <RowLink to={editorOf(workflow)}>{workflow.name}</RowLink>
      <Text size="xs" c="dimmed" truncate>
        {workflow.description}
      </Text>
    </>
  );
}

function stateOf({ activeVersion, paused, valid }: WorkflowListing): string {
  if (activeVersion === null) return 'draft';
  if (!valid) return 'invalid';
  return paused ? 'paused' : 'active';
}

function State({ workflow }: { workflow: WorkflowListing }) {
  const { activeVersion, latestVersion } = workflow;
  const behind = activeVersion !== null && activeVersion !== latestVersion;
  return (
    <Group gap="xs" wrap="nowrap">
      <StatusBadge status={stateOf(workflow)} />
      <Text size="xs" c="dimmed">
        v{activeVersion ?? latestVersion}
        {behind && `, v${latestVersion} saved`}
      </Text>
    </Group>
  );
}
