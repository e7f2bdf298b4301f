import { ActionIcon, Group, Modal, Text, Tooltip } from '@mantine/core';
import { type Icon, IconFileText, IconPlayerPlay } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type Json, ownValue } from '../../../src/core/json.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { formatNumber, plural } from '../ui/format.js';
import { RowLink } from '../ui/RowLink.js';
import { Time } from '../ui/Time.js';
import { EntryDetail } from './EntryDetail.js';
import { EntryMenu } from './EntryMenu.js';
import { type Field, shownFields } from './fields.js';
import { keyPath } from './store-facts.js';

interface Props {
  label: string;
  store: StoreRecord;
  entries: EntryRecord[];
  withKeys?: boolean;
}

const LONGEST_CELL = 200;

export function EntryTable({ label, store, entries, withKeys = false }: Props) {
  const [opened, setOpened] = useState<EntryRecord>();
  const close = () => setOpened(undefined);
  // Entries have no identity of their own: two may share a key, a time and a value.
  const places = new Map(entries.map((entry, place) => [entry, String(place)]));
  return (
    <>
      <DataTable
        label={label}
        rows={entries}
        fitContent
        rowKey={(entry) => places.get(entry) ?? ''}
        to={withKeys ? ({ key }) => keyPath(store, key) : undefined}
        columns={[
          withKeys && {
            title: 'Key',
            cell: ({ key }) => <RowLink to={keyPath(store, key)}>{key}</RowLink>,
          },
          {
            title: 'Written',
            cell: ({ writtenAt }) => <Time value={writtenAt} absolute={!withKeys} />,
          },
          ...shownFields(store, entries).map(fieldColumn),
          entries.some(({ entryId }) => entryId !== null) && {
            title: 'Entry ID',
            cell: ({ entryId }) => <Value value={entryId} />,
          },
          {
            title: 'Actions',
            hideTitle: true,
            width: 1,
            cell: (entry) => (
              <Group gap={2} wrap="nowrap">
                {entry.runId && (
                  <IconLink to={`/runs/${entry.runId}`} label="Open its run" icon={IconPlayerPlay} />
                )}
                {entry.documentId && (
                  <IconLink
                    to={`/documents/${entry.documentId}`}
                    label="Open its document"
                    icon={IconFileText}
                  />
                )}
                <EntryMenu store={store} entry={entry} onOpen={() => setOpened(entry)} />
              </Group>
            ),
          },
        ]}
      />
      <Modal
        opened={opened !== undefined}
        onClose={close}
        title="Entry"
        size={500}
        closeOnClickOutside={false}
      >
        {opened && <EntryDetail store={store} entry={opened} onClose={close} />}
      </Modal>
    </>
  );
}

function fieldColumn({ name, kind }: Field): Column<EntryRecord> {
  return {
    title: name,
    align: kind === 'number' || kind === 'integer' ? 'right' : undefined,
    cell: ({ value }) => <Value value={ownValue(value, name)} />,
  };
}

function Value({ value = null }: { value: Json | undefined }) {
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (typeof value === 'string')
    return <span title={value.slice(0, LONGEST_CELL)}>{value.slice(0, LONGEST_CELL)}</span>;
  const summary = Array.isArray(value)
    ? plural(value.length, 'item')
    : JSON.stringify(value).slice(0, LONGEST_CELL);
  return (
    <Text span inherit c="dimmed">
      {value === null ? '–' : summary}
    </Text>
  );
}

function IconLink({ to, label, icon: Picture }: { to: string; label: string; icon: Icon }) {
  return (
    <Tooltip label={label}>
      <ActionIcon component={Link} to={to} variant="subtle" aria-label={label}>
        <Picture size={16} aria-hidden />
      </ActionIcon>
    </Tooltip>
  );
}
