import { Anchor, Group, Select, Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { AuditEntry } from '../../../src/api/accounts.js';
import type { Json } from '../../../src/core/json.js';
import { usePaged } from '../api/paging.js';
import { shortId } from '../runs/run-facts.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { sentence } from '../ui/format.js';
import { LoadMore } from '../ui/LoadMore.js';
import { QueryState } from '../ui/QueryState.js';
import { SearchInput } from '../ui/SearchInput.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';
import { useUrlState } from '../ui/url-state.js';

const KINDS = [
  'workflow',
  'run',
  'review',
  'store',
  'connection',
  'member',
  'invitation',
  'key',
  'signingKey',
  'workspace',
].map((value) => ({ value, label: sentence(value) }));

function textOf(value: Json): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map(textOf).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function Details({ entry }: { entry: AuditEntry }) {
  const { retryId, runId = retryId, ...details } = entry.details;
  const text = Object.entries(details)
    .filter(([, value]) => value !== null && textOf(value) !== '')
    .map(([name, value]) => `${sentence(name)}: ${textOf(value)}`)
    .join('\n');
  return (
    <>
      <Text
        size="xs"
        c="dimmed"
        lineClamp={4}
        title={text}
        style={{ whiteSpace: 'pre-line', overflowWrap: 'anywhere' }}
      >
        {text}
      </Text>
      {typeof runId === 'string' && (
        <Anchor component={Link} to={`/runs/${runId}`} size="xs">
          Run {shortId(runId)}
        </Anchor>
      )}
    </>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  { title: 'When', width: 205, cell: ({ at }) => <Time value={at} absolute /> },
  { title: 'Who', cell: ({ actor }) => actor.name },
  { title: 'Action', width: 180, cell: ({ action }) => sentence(action.replace('.', ': ')) },
  { title: 'Subject', cell: ({ subject }) => <span title={subject.id}>{subject.name}</span> },
  { title: 'Details', cell: (entry) => <Details entry={entry} /> },
];

export function AuditLog() {
  const [search, setSearch] = useUrlState('search');
  const [action, setAction] = useUrlState('action');
  const query = usePaged('listAudit', { query: { search, action } });
  const filters = (
    <Group gap="xs">
      <SearchInput label="Search by name" value={search} onChange={setSearch} />
      <Select
        aria-label="Kind"
        placeholder="Everything"
        data={KINDS}
        value={action ?? null}
        onChange={setAction}
        w={150}
        clearable
      />
    </Group>
  );
  return (
    <Section title="Audit log" description="Who changed or decided what." actions={filters}>
      <QueryState query={query} empty={<Empty icon={IconHistory} title="No entries" />}>
        {(entries) => (
          <DataTable label="Audit log" rows={entries} rowKey={({ id }) => id} columns={COLUMNS} />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Section>
  );
}
