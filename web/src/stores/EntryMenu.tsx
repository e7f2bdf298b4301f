import { Menu } from '@mantine/core';
import { IconEye, IconPencil, IconTrash } from '@tabler/icons-react';
import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { confirm } from '../ui/confirm.js';
import { notifyDone } from '../ui/notify.js';
import { RowMenu } from '../ui/RowMenu.js';
import { countEntries } from './store-facts.js';

interface Props {
  store: StoreRecord;
  entry: EntryRecord;
  onOpen: () => void;
}

export function EntryMenu({ store, entry: { key, entryId }, onOpen }: Props) {
  const canEdit = useCan('member');
  const remove = useAction(
    (query: { key: string; entryId?: string }) => api.deleteEntries({ params: { slug: store.slug }, query }),
    { onSuccess: ({ deleted }) => notifyDone(`Deleted ${countEntries(deleted)}.`) },
  );

  async function askToDelete(entryId?: string) {
    const title = entryId ? 'Delete this entry?' : 'Delete this key?';
    const message = `${entryId ? `The entry "${entryId}"` : 'Every entry'} under "${key}" will be deleted for good.`;
    if (await confirm({ title, message, action: 'Delete', danger: true })) remove.mutate({ key, entryId });
  }

  return (
    <RowMenu name={entryId ? `${key} ${entryId}` : key}>
      <Menu.Item leftSection={canEdit ? <IconPencil size={16} /> : <IconEye size={16} />} onClick={onOpen}>
        {canEdit ? 'View or edit' : 'View'}
      </Menu.Item>
      {canEdit && entryId && (
        <Menu.Item color="red" leftSection={<IconTrash size={16} />} onClick={() => askToDelete(entryId)}>
          Delete this entry
        </Menu.Item>
      )}
      {canEdit && (
        <Menu.Item color="red" leftSection={<IconTrash size={16} />} onClick={() => askToDelete()}>
          Delete the whole key
        </Menu.Item>
      )}
    </RowMenu>
  );
}
