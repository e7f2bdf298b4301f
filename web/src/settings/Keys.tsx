import { Code, TextInput } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { type ApiKey, KEY_ROLES, type KeyRole } from '../../../src/api/accounts.js';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { DialogButton } from '../ui/DialogButton.js';
import { Empty } from '../ui/Empty.js';
import { Form } from '../ui/Form.js';
import { sentence } from '../ui/format.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';
import { RemoveButton } from './RemoveButton.js';
import { RolePicker } from './RolePicker.js';
import { ShownOnce } from './ShownOnce.js';

const COLUMNS: Column<ApiKey>[] = [
  { title: 'Name', cell: ({ name }) => name },
  { title: 'Key', width: 170, cell: ({ prefix }) => <Code>{prefix}…</Code> },
  { title: 'Role', width: 110, cell: ({ role }) => sentence(role) },
  { title: 'Made by', cell: ({ createdBy }) => createdBy },
  { title: 'Made', width: 140, cell: ({ createdAt }) => <Time value={createdAt} /> },
  {
    title: 'Actions',
    hideTitle: true,
    width: 110,
    align: 'right',
    cell: ({ id, name }) => (
      <RemoveButton
        verb="Revoke"
        name={name}
        consequence="Programs that use this key are refused from now on."
        remove={() => api.revokeKey({ params: { id } })}
      />
    ),
  },
];

export function Keys() {
  const query = useAll('listKeys');
  return (
    <Section
      title="API keys"
      description="For programs that start runs or read results. Give each the least role that it needs."
      actions={<DialogButton label="New key">{(close) => <KeyForm onClose={close} />}</DialogButton>}
    >
      <QueryState
        query={query}
        empty={
          <Empty icon={IconKey} title="No keys yet">
            Make one for each program, so that it can be revoked alone.
          </Empty>
        }
      >
        {(keys) => <DataTable label="API keys" rows={keys} rowKey={({ id }) => id} columns={COLUMNS} />}
      </QueryState>
    </Section>
  );
}

function KeyForm({ onClose }: { onClose: () => void }) {
  const create = useAction(api.createKey, { quiet: true });
  if (create.data) {
    return (
      <ShownOnce
        label="API key"
        value={create.data.key}
        advice='A program sends it as "Authorization: Bearer KEY".'
        onClose={onClose}
      />
    );
  }
  return (
    <Form
      submit="Create"
      action={create}
      onSubmit={(field) => create.mutate({ body: { name: field('name'), role: field('role') as KeyRole } })}
      onCancel={onClose}
    >
      <TextInput
        label="Name"
        name="name"
        description="What will use it."
        maxLength={200}
        required
        data-autofocus
      />
      <RolePicker roles={KEY_ROLES} initial="trigger" />
    </Form>
  );
}
