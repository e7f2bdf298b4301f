import { IconSitemap } from '@tabler/icons-react';
import type { StoreRecord } from '../../../src/api/stores.js';
import { useAll } from '../api/paging.js';
import { DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { QueryState } from '../ui/QueryState.js';
import { RowLink } from '../ui/RowLink.js';

export function StoreUsers({ store }: { store: StoreRecord }) {
  const query = useAll('listStoreUsers', { params: { slug: store.slug } });
  const empty = (
    <Empty icon={IconSitemap} title="No workflow uses this store">
      Add a Store node to a workflow, and choose this store in it.
    </Empty>
  );
  return (
    <QueryState query={query} empty={empty}>
      {(workflows) => (
        <DataTable
          label="Workflows that use this store"
          rows={workflows}
          rowKey={({ id }) => id}
          to={({ slug }) => `/workflows/${slug}`}
          columns={[
            {
              title: 'Workflow',
              cell: ({ slug, name }) => <RowLink to={`/workflows/${slug}`}>{name}</RowLink>,
            },
            { title: 'Nodes', cell: ({ nodes }) => nodes.join(', ') },
          ]}
        />
      )}
    </QueryState>
  );
}
