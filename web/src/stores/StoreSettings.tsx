import { Alert, Button, Card, Group, List, Stack } from '@mantine/core';
import { useNavigate } from 'react-router';
import type { StoreRecord } from '../../../src/api/stores.js';
import { api } from '../api/client.js';
import { queryClient, useAction } from '../api/queries.js';
import { confirm } from '../ui/confirm.js';
import { plural } from '../ui/format.js';
import { notifyDone } from '../ui/notify.js';
import { Section } from '../ui/Section.js';
import { StoreForm } from './StoreForm.js';
import { countEntries } from './store-facts.js';

export function StoreSettings({ store }: { store: StoreRecord }) {
  const navigate = useNavigate();
  const params = { slug: store.slug };
  const clear = useAction(async () => {
    if (!(await agrees(store, 'clear'))) return;
    notifyDone(`Deleted ${countEntries((await api.clearStore({ params })).deleted)}.`);
  });
  const remove = useAction(
    async () => {
      if (!(await agrees(store, 'remove'))) return;
      await api.deleteStore({ params });
      await navigate('/stores');
      // A new store of the same name gets the same slug, and must not start with this one's answers.
      queryClient.removeQueries({
        predicate: ({ queryKey }) => JSON.stringify(queryKey).includes(JSON.stringify(params)),
      });
    },
    { refresh: ['listStores'] },
  );

  return (
    <Stack gap="xl" maw={680}>
      <Section
        title="Definition"
        description="New fields and rules apply to new entries. Stored values stay as they are."
      >
        <Card p="lg">
          <StoreForm store={store} onSaved={() => notifyDone('The store is saved.')} />
        </Card>
      </Section>
      <Section
        title="Delete"
        description="Neither can be undone. Export the entries first if you may need them."
      >
        <Group gap="xs">
          <Button variant="outline" color="red" disabled={clear.isPending} onClick={() => clear.mutate()}>
            Delete all entries
          </Button>
          <Button variant="outline" color="red" disabled={remove.isPending} onClick={() => remove.mutate()}>
            Delete the store
          </Button>
        </Group>
      </Section>
    </Stack>
  );
}

const DELETIONS = {
  clear: { action: 'Delete all entries', what: 'Its', effect: 'will find it empty' },
  remove: { action: 'Delete the store', what: 'The store and its', effect: 'will stop running' },
};

/** What it shows is asked for now, so that a workflow saved a moment ago is among it. */
async function agrees({ slug, name }: StoreRecord, deletion: keyof typeof DELETIONS): Promise<boolean> {
  const { action, what, effect } = DELETIONS[deletion];
  const [{ entries }, { items: users }] = await Promise.all([
    api.getStoreSize({ params: { slug } }),
    api.listStoreUsers({ params: { slug }, query: { limit: 1000 } }),
  ]);
  const message = (
    <>
      {what} {countEntries(entries)} will be deleted for good. {users.length === 0 && 'No workflow uses it.'}
      {users.length > 0 && (
        <Alert color="yellow" mt="sm" title={`${plural(users.length, 'workflow')} ${effect}`}>
          <List size="sm">
            {users.map(({ id, name, nodes }) => (
              <List.Item key={id}>
                {name} ({nodes.join(', ')})
              </List.Item>
            ))}
          </List>
        </Alert>
      )}
    </>
  );
  return confirm({
    title: `${deletion === 'clear' ? 'Empty' : 'Delete'} "${name}"?`,
    message,
    action,
    danger: true,
  });
}
