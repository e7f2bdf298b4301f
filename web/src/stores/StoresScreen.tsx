import { Button, Text } from '@mantine/core';
import { IconDatabase, IconSearch } from '@tabler/icons-react';
import { Link, useNavigate } from 'react-router';
import type { StoreRecord } from '../../../src/api/stores.js';
import { propertiesOf } from '../../../src/definition/store-declaration.js';
import { useAll } from '../api/paging.js';
import { useApi } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { DataTable } from '../ui/DataTable.js';
import { DialogButton } from '../ui/DialogButton.js';
import { Empty } from '../ui/Empty.js';
import { formatCount } from '../ui/format.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { RowLink } from '../ui/RowLink.js';
import { SearchInput } from '../ui/SearchInput.js';
import { useUrlState } from '../ui/url-state.js';
import { StoreForm } from './StoreForm.js';
import { describeRetention, storePath } from './store-facts.js';

export default function StoresScreen() {
  const query = useAll('listStores');
  const navigate = useNavigate();
  const [search = '', setSearch] = useUrlState('search');
  const found = (query.data ?? []).filter(({ name, description }) =>
    `${name} ${description ?? ''}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const actions = useCan('member') && (
    <DialogButton label="New store" size={620}>
      {(close) => <StoreForm onCancel={close} onSaved={(store) => navigate(storePath(store))} />}
    </DialogButton>
  );
  const empty = (
    <Empty
      icon={IconDatabase}
      title="No stores yet"
      action={
        <Button component={Link} to="/gallery" variant="light">
          Browse the examples
        </Button>
      }
    >
      A store remembers values under a key, such as each item's last price or the packing slips of an order.
    </Empty>
  );
  return (
    <Page title="Stores" description="What workflows remember between runs." actions={actions}>
      <QueryState query={query} empty={empty}>
        {() => (
          <>
            <SearchInput label="Search stores" value={search} onChange={setSearch} />
            {found.length > 0 ? (
              <StoreTable stores={found} />
            ) : (
              <Empty icon={IconSearch} title="No store matches" />
            )}
          </>
        )}
      </QueryState>
    </Page>
  );
}

function StoreTable({ stores }: { stores: StoreRecord[] }) {
  return (
    <DataTable
      label="Stores"
      rows={stores}
      rowKey={({ id }) => id}
      to={storePath}
      columns={[
        { title: 'Name', cell: (store) => <Name store={store} /> },
        { title: 'Fields', cell: ({ schema }) => Object.keys(propertiesOf(schema)).join(', ') || 'Any' },
        { title: 'Keeps', width: 220, cell: ({ retention }) => describeRetention(retention) },
        { title: 'Keys', width: 100, align: 'right', cell: ({ slug }) => <Size slug={slug} of="keys" /> },
        {
          title: 'Entries',
          width: 110,
          align: 'right',
          cell: ({ slug }) => <Size slug={slug} of="entries" />,
        },
      ]}
    />
  );
}

function Name({ store }: { store: StoreRecord }) {
  return (
    <>
      <RowLink to={storePath(store)}>{store.name}</RowLink>
      <Text size="xs" c="dimmed" truncate>
        {store.description}
      </Text>
    </>
  );
}

function Size({ slug, of }: { slug: string; of: 'keys' | 'entries' }) {
  const { data } = useApi('getStoreSize', { params: { slug } });
  return data ? formatCount(data[of]) : '–';
}
