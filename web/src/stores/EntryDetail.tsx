import { Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { useCan } from '../shell/session.js';
import { Facts } from '../ui/Facts.js';
import { JsonView } from '../ui/JsonView.js';
import { QueryState } from '../ui/QueryState.js';
import { Time } from '../ui/Time.js';
import { EntryForm } from './EntryForm.js';
import { isNewest } from './saving.js';

interface Props {
  store: StoreRecord;
  entry: EntryRecord;
  onClose: () => void;
}

export function EntryDetail({ store, entry, onClose }: Props) {
  const canEdit = useCan('member');
  // Asked once for each opening, so that the form never vanishes with what was typed into it.
  const editable = useQuery({
    queryKey: ['editable', store.id, entry],
    queryFn: async () => canEdit && (entry.entryId !== null || isNewest(store, entry)),
    staleTime: 'static',
    gcTime: 0,
  });
  const readOnly = (
    <>
      <JsonView value={entry.value} depth={3} maxHeight={420} />
      {canEdit && (
        <Text size="sm" c="dimmed">
          This is part of the key's history. Only its newest entry, or one with an entry ID, can be changed.
        </Text>
      )}
    </>
  );
  return (
    <Stack>
      <Facts
        facts={{
          Key: entry.key,
          'Entry ID': entry.entryId,
          Written: <Time value={entry.writtenAt} absolute />,
        }}
      />
      <QueryState query={editable}>
        {(yes) => (yes ? <EntryForm store={store} entry={entry} onClose={onClose} /> : readOnly)}
      </QueryState>
    </Stack>
  );
}
