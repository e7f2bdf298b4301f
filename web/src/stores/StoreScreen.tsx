import { Badge, Tabs } from '@mantine/core';
import { useParams, useSearchParams } from 'react-router';
import type { StoreRecord } from '../../../src/api/stores.js';
import { useApi } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { DialogButton } from '../ui/DialogButton.js';
import { plural } from '../ui/format.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { Browse } from './Browse.js';
import { EntryForm } from './EntryForm.js';
import { ExportMenu } from './ExportMenu.js';
import { ImportButton } from './ImportEntries.js';
import { KeyHistory } from './KeyHistory.js';
import { StoreSettings } from './StoreSettings.js';
import { StoreUsers } from './StoreUsers.js';
import { countEntries } from './store-facts.js';

const BACK = { to: '/stores', label: 'Stores' };
const TABS = [
  { tab: 'keys', label: 'Keys', Content: ({ store }: Props) => <Browse store={store} list="listRows" /> },
  {
    tab: 'entries',
    label: 'All entries',
    Content: ({ store }: Props) => <Browse store={store} list="listEntries" />,
  },
  { tab: 'workflows', label: 'Workflows', Content: StoreUsers },
  { tab: 'settings', label: 'Settings', Content: StoreSettings },
] as const;

interface Props {
  store: StoreRecord;
}

export default function StoreScreen() {
  const { slug = '' } = useParams();
  const key = useSearchParams()[0].get('key');
  const query = useApi('getStore', { params: { slug } });
  const store = query.data;
  if (store)
    return key ? (
      <KeyHistory key={key} store={store} entryKey={key} />
    ) : (
      <Store key={store.id} store={store} />
    );
  return (
    <Page title="Store" back={BACK}>
      <QueryState query={query}>{() => null}</QueryState>
    </Page>
  );
}

function Store({ store }: Props) {
  const canEdit = useCan('member');
  const [address, setAddress] = useSearchParams();
  const size = useApi('getStoreSize', { params: { slug: store.slug } }).data;
  const tabs = TABS.filter(({ tab }) => canEdit || tab !== 'settings');
  const current = tabs.find(({ tab }) => tab === address.get('tab')) ?? TABS[0];
  const badge = size && (
    <Badge color="gray">{`${countEntries(size.entries)} under ${plural(size.keys, 'key')}`}</Badge>
  );
  const actions = (
    <>
      {canEdit && <ImportButton store={store} />}
      <ExportMenu store={store} />
      {canEdit && (
        <DialogButton label="Add entry">
          {(close) => <EntryForm store={store} onClose={close} />}
        </DialogButton>
      )}
    </>
  );
  return (
    <Page title={store.name} back={BACK} description={store.description} badges={badge} actions={actions}>
      <Tabs value={current.tab} onChange={(tab) => setAddress({ tab: tab ?? 'keys' }, { replace: true })}>
        <Tabs.List>
          {tabs.map(({ tab, label }) => (
            <Tabs.Tab key={tab} value={tab}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={current.tab} pt="md">
          <current.Content store={store} />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
