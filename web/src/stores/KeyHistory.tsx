import { Card, Group, NativeSelect, Skeleton, Text, Title } from '@mantine/core';
import { IconDatabase } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import type { StoreRecord } from '../../../src/api/stores.js';
import { usePaged } from '../api/paging.js';
import { useApi } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { DialogButton } from '../ui/DialogButton.js';
import { Empty } from '../ui/Empty.js';
import { Facts } from '../ui/Facts.js';
import { formatNumber } from '../ui/format.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { useUrlState } from '../ui/url-state.js';
import { EntryForm } from './EntryForm.js';
import { EntryTable } from './EntryTable.js';
import { ExportMenu } from './ExportMenu.js';
import { pointsOf } from './points.js';
import { countEntries, storePath } from './store-facts.js';

const HistoryChart = lazy(() => import('./HistoryChart.js'));
const CHARTED_ENTRIES = 500;

interface Props {
  store: StoreRecord;
  entryKey: string;
}

export function KeyHistory({ store, entryKey: key }: Props) {
  const query = usePaged('listEntries', { params: { slug: store.slug }, query: { key } });
  const canEdit = useCan('member');
  const actions = (
    <>
      <ExportMenu store={store} entryKey={key} />
      {canEdit && (
        <DialogButton label="Add entry">
          {(close) => <EntryForm store={store} defaultKey={key} onClose={close} />}
        </DialogButton>
      )}
    </>
  );
  return (
    <Page
      title={key}
      description="The history of this key, newest first."
      back={{ to: storePath(store), label: store.name }}
      actions={actions}
    >
      <QueryState
        query={query}
        empty={<Empty icon={IconDatabase} title="Nothing is stored under this key" />}
      >
        {(entries) => (
          <>
            <Trend store={store} entryKey={key} />
            <EntryTable label="History" store={store} entries={entries} />
          </>
        )}
      </QueryState>
      <LoadMore query={query} />
    </Page>
  );
}

function Trend({ store: { slug }, entryKey: key }: Props) {
  const [chosen, setChosen] = useUrlState('field');
  const paths =
    useApi('listValuePaths', { params: { slug }, query: { key } }).data?.items.map(({ path }) => path) ?? [];
  const path = paths.find((path) => path === chosen) ?? paths[0];
  const { data } = useApi(
    'listEntries',
    { params: { slug }, query: { key, limit: CHARTED_ENTRIES } },
    { enabled: path !== undefined },
  );
  const points = data && path !== undefined ? pointsOf(data.items, path) : [];
  const values = points.map(({ value }) => value);
  if (path === undefined || values.length === 0 || data?.items.length === 1) return null;

  return (
    <Card component="section" aria-label="Chart" p="lg">
      <Group justify="space-between" align="start" mb="md">
        <div>
          <Title order={2}>{path} over time</Title>
          <Text size="sm" c="dimmed">
            {data?.next ? `From the newest ${countEntries(CHARTED_ENTRIES)}` : countEntries(values.length)}
          </Text>
        </div>
        <Group gap={28}>
          <Facts
            facts={{
              Latest: formatNumber(values.at(-1) ?? 0),
              Lowest: formatNumber(Math.min(...values)),
              Highest: formatNumber(Math.max(...values)),
            }}
          />
          {paths.length > 1 && (
            <NativeSelect
              aria-label="Field to chart"
              data={paths}
              value={path}
              onChange={({ target }) => setChosen(target.value)}
            />
          )}
        </Group>
      </Group>
      <Suspense fallback={<Skeleton h={220} aria-busy />}>
        <HistoryChart points={points} name={path} />
      </Suspense>
    </Card>
  );
}
