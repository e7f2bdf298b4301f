import { Group, Loader, Stack, Text } from '@mantine/core';
import { IconDatabase, IconSearch } from '@tabler/icons-react';
import type { StoreRecord } from '../../../src/api/stores.js';
import { sensitiveFields } from '../../../src/definition/store-declaration.js';
import { usePaged } from '../api/paging.js';
import { Empty } from '../ui/Empty.js';
import { LoadMore } from '../ui/LoadMore.js';
import { QueryState } from '../ui/QueryState.js';
import { SearchInput } from '../ui/SearchInput.js';
import { useUrlState } from '../ui/url-state.js';
import { EntryTable } from './EntryTable.js';

const LISTS = {
  listRows: { label: 'Keys', note: 'The newest entry of each key. Choose a key for its history.' },
  listEntries: { label: 'Entries', note: 'Every entry, newest first.' },
};

export function Browse({ store, list }: { store: StoreRecord; list: keyof typeof LISTS }) {
  const [search, setSearch] = useUrlState('search');
  const [keyPrefix, setKeyPrefix] = useUrlState('prefix');
  const query = usePaged(list, { params: { slug: store.slug }, query: { search, keyPrefix } });
  const { label, note } = LISTS[list];
  const narrowed = search !== undefined || keyPrefix !== undefined;
  const empty = narrowed ? (
    <Empty icon={IconSearch} title="No entry matches">
      {search && sensitiveFields(store.schema).length > 0 && 'Sensitive fields are not searched.'}
    </Empty>
  ) : (
    <Empty icon={IconDatabase} title="Nothing is stored yet">
      Entries appear when a workflow writes them. They can also be added by hand, or imported from a
      spreadsheet.
    </Empty>
  );
  return (
    <Stack>
      <Group gap="xs">
        <SearchInput label="Search keys and values" value={search} onChange={setSearch} />
        {list === 'listRows' && (
          <SearchInput label="Key starts with" value={keyPrefix} onChange={setKeyPrefix} />
        )}
        {query.isPlaceholderData && <Loader size="xs" role="status" aria-label="Searching" />}
        <Text size="sm" c="dimmed" ml="auto">
          {note}
        </Text>
      </Group>
      <QueryState query={query} empty={empty}>
        {(entries) => <EntryTable label={label} store={store} entries={entries} withKeys />}
      </QueryState>
      <LoadMore query={query} />
    </Stack>
  );
}
