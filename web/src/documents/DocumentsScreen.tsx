import { Badge, Group, Select, Text } from '@mantine/core';
import { IconFiles, IconSearch } from '@tabler/icons-react';
import type { DocumentListing } from '../../../src/api/documents.js';
import { usePaged } from '../api/paging.js';
import { RunGlanceLink } from '../runs/RunGlanceLink.js';
import { asStatus, pollingInterval, STATUS_OPTIONS } from '../runs/run-facts.js';
import { useCan } from '../shell/session.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { formatBytes } from '../ui/format.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { RowLink } from '../ui/RowLink.js';
import { SearchInput } from '../ui/SearchInput.js';
import { Time } from '../ui/Time.js';
import { useUrlState } from '../ui/url-state.js';
import { WorkflowName } from '../workflows/WorkflowName.js';
import { Intake } from './Intake.js';

const addressOf = ({ id }: DocumentListing) => `/documents/${id}`;

const COLUMNS: Column<DocumentListing>[] = [
  { title: 'Name', cell: (document) => <Name document={document} /> },
  { title: 'Status', width: 120, cell: ({ latestRun }) => <RunGlanceLink run={latestRun} /> },
  {
    title: 'Workflow',
    width: 170,
    cell: ({ latestRun }) => (latestRun ? <WorkflowName of={latestRun} /> : '–'),
  },
  { title: 'Type', width: 90, cell: ({ type }) => (type === 'unknown' ? '–' : type.toUpperCase()) },
  { title: 'Pages', width: 70, align: 'right', cell: ({ pages }) => pages ?? '–' },
  { title: 'Size', width: 90, align: 'right', cell: ({ size }) => formatBytes(size) },
  { title: 'Added', width: 130, align: 'right', cell: ({ createdAt }) => <Time value={createdAt} /> },
];

export default function DocumentsScreen() {
  const [search, setSearch] = useUrlState('search');
  const [status, setStatus] = useUrlState('status');
  const canAdd = useCan('member');
  const query = usePaged(
    'listDocuments',
    { query: { search, status: asStatus(status) } },
    { poll: (documents) => pollingInterval(documents.map(({ latestRun }) => latestRun?.status)) },
  );

  const empty =
    search || status ? (
      <Empty icon={IconSearch} title="No document matches" />
    ) : (
      <Empty icon={IconFiles} title="No documents yet">
        Files that are dropped here, mailed in or sent to the API are all listed on this page.
      </Empty>
    );
  return (
    <Page title="Documents" description="Every file that came in, and what became of it.">
      {canAdd && <Intake />}
      <Group gap="xs">
        <SearchInput label="Search by name" value={search} onChange={setSearch} />
        <Select
          aria-label="Status"
          placeholder="Any status"
          data={STATUS_OPTIONS}
          value={status ?? null}
          onChange={setStatus}
          w={150}
          clearable
        />
      </Group>
      <QueryState query={query} empty={empty}>
        {(documents) => (
          <DataTable
            label="Documents"
            rows={documents}
            rowKey={({ id }) => id}
            to={addressOf}
            columns={COLUMNS}
          />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Page>
  );
}

function Name({ document }: { document: DocumentListing }) {
  return (
    <Group gap="xs" wrap="nowrap">
      <Text span inherit truncate>
        <RowLink to={addressOf(document)}>{document.name}</RowLink>
      </Text>
      {document.duplicateOf && (
        <Badge color="gray" size="sm" flex="none">
          Duplicate
        </Badge>
      )}
    </Group>
  );
}
