import { Text } from '@mantine/core';
import { IconCircleCheck, IconSitemap } from '@tabler/icons-react';
import type { Usage } from '../../../src/api/usage.js';
import { usePaged } from '../api/paging.js';
import { runTitle } from '../runs/run-facts.js';
import { DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { formatCount } from '../ui/format.js';
import { QueryState } from '../ui/QueryState.js';
import { RowLink } from '../ui/RowLink.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';

const ROWS = 6;

export function BusiestWorkflows({ workflows }: Pick<Usage, 'workflows'>) {
  return (
    <Section title="Busiest workflows">
      {workflows.length === 0 ? (
        <Empty icon={IconSitemap} title="Nothing ran in this period" />
      ) : (
        <DataTable
          label="Busiest workflows"
          rows={workflows.slice(0, ROWS)}
          rowKey={({ id }) => id}
          columns={[
            {
              title: 'Workflow',
              cell: ({ id, name }) => <RowLink to={`/runs?workflow=${id}`}>{name}</RowLink>,
            },
            { title: 'Runs', width: 84, align: 'right', cell: ({ runs }) => formatCount(runs) },
            { title: 'Failed', width: 84, align: 'right', cell: ({ failed }) => formatCount(failed) },
            { title: 'Credits', width: 84, align: 'right', cell: ({ credits }) => formatCount(credits) },
          ]}
        />
      )}
    </Section>
  );
}

export function LatestFailures() {
  const failures = usePaged(
    'listRuns',
    { query: { status: 'failed', dryRun: false } },
    { limit: ROWS, refetchInterval: 30_000 },
  );
  return (
    <Section title="Latest failures">
      <QueryState
        query={failures}
        empty={<Empty icon={IconCircleCheck} color="green" title="No run has failed" />}
      >
        {(runs) => (
          <DataTable
            label="Latest failures"
            rows={runs}
            rowKey={({ id }) => id}
            to={({ id }) => `/runs/${id}`}
            columns={[
              {
                title: 'Run',
                cell: (run) => (
                  <>
                    <RowLink to={`/runs/${run.id}`}>{runTitle(run)}</RowLink>
                    <Text size="xs" c="dimmed" truncate title={run.error?.message}>
                      {run.error?.message}
                    </Text>
                  </>
                ),
              },
              { title: 'When', width: 130, cell: (run) => <Time value={run.finishedAt} /> },
            ]}
          />
        )}
      </QueryState>
    </Section>
  );
}
