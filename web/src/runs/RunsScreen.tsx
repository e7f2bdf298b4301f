import { Checkbox } from '@mantine/core';
import { IconPlayerPlay, IconSearch } from '@tabler/icons-react';
import { useState } from 'react';
import type { RunListing } from '../../../src/api/runs.js';
import { usePaged } from '../api/paging.js';
import { useCan } from '../shell/session.js';
import type { Column } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { RetryMany } from './RetryMany.js';
import { RunFilters, useRunFilter } from './RunFilters.js';
import { RunTable } from './RunTable.js';
import { pollingInterval, runTitle } from './run-facts.js';

const needsRetry = ({ status, retried }: RunListing) => status === 'failed' && !retried;

export default function RunsScreen() {
  const filter = useRunFilter();
  const query = usePaged(
    'listRuns',
    { query: filter },
    { poll: (runs) => pollingInterval(runs.map(({ status }) => status)) },
  );
  const canRetry = useCan('member');
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const failed = (query.data ?? []).filter(needsRetry).map(({ id }) => id);
  // A run that a filter has hidden since it was ticked is not retried.
  const chosen = failed.filter((id) => ticked.has(id));

  const selection: Column<RunListing> = {
    title: 'Select',
    width: 44,
    header: (
      <Checkbox
        aria-label="Select every failed run"
        checked={chosen.length === failed.length}
        indeterminate={chosen.length > 0 && chosen.length < failed.length}
        onChange={() => setTicked(new Set(chosen.length > 0 ? [] : failed))}
      />
    ),
    cell: (run) =>
      needsRetry(run) && (
        <Checkbox
          aria-label={`Select ${runTitle(run)}`}
          checked={ticked.has(run.id)}
          onChange={({ target }) =>
            setTicked(new Set(target.checked ? [...chosen, run.id] : chosen.filter((id) => id !== run.id)))
          }
        />
      ),
  };
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty icon={IconSearch} title="No run matches these filters" />
  ) : (
    <Empty icon={IconPlayerPlay} title="Nothing has run yet">
      Each document, message or request that a workflow takes becomes a run, and shows up here.
    </Empty>
  );

  return (
    <Page
      title="Runs"
      description="Search looks in file names, results and errors."
      actions={<RetryMany ids={chosen} onDone={() => setTicked(new Set())} />}
    >
      <RunFilters />
      <QueryState query={query} empty={empty}>
        {(runs) => (
          <RunTable label="Runs" runs={runs} selection={canRetry && failed.length > 0 && selection} />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Page>
  );
}
