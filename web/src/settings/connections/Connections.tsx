import { Badge, Button, Group, Menu, Modal, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPencil, IconPlugConnected, IconTrash } from '@tabler/icons-react';
import type { ConnectionRecord } from '../../../../src/api/connections.js';
import { api } from '../../api/client.js';
import { useAll } from '../../api/paging.js';
import { useAction } from '../../api/queries.js';
import { useCan } from '../../shell/session.js';
import { confirm } from '../../ui/confirm.js';
import { DataTable } from '../../ui/DataTable.js';
import { DialogButton } from '../../ui/DialogButton.js';
import { Empty } from '../../ui/Empty.js';
import { sentence } from '../../ui/format.js';
import { QueryState } from '../../ui/QueryState.js';
import { RowMenu } from '../../ui/RowMenu.js';
import { Section } from '../../ui/Section.js';
import { ConnectionForm } from './ConnectionForm.js';
import { useKinds } from './kinds.js';
import { SignInButton, useSignInReturn } from './SignIn.js';

function addressOf({ settings }: ConnectionRecord): string {
  return String(settings.baseUrl ?? settings.host ?? settings.model ?? settings.company ?? '');
}

export function Connections() {
  const query = useAll('listConnections');
  const kinds = useKinds();
  const admin = useCan('admin');
  useSignInReturn();
  const add = admin && (
    <DialogButton label="New connection">{(close) => <ConnectionForm onClose={close} />}</DialogButton>
  );
  const empty = (
    <Empty icon={IconPlugConnected} title="No connections yet">
      Add one to let workflows use a mailbox, an accounting system, a language model or any API.
    </Empty>
  );

  return (
    <Section
      title="Connections"
      description="Credentials for other systems. Secrets are encrypted, and never shown again."
      actions={add}
    >
      <QueryState query={query} empty={empty}>
        {(connections) => (
          <DataTable
            label="Connections"
            rows={connections}
            rowKey={({ id }) => id}
            columns={[
              { title: 'Name', cell: (connection) => <Name connection={connection} /> },
              {
                title: 'Type',
                width: 170,
                cell: ({ type }) => kinds.find((kind) => kind.type === type)?.title,
              },
              {
                title: 'Test',
                width: '45%',
                cell: (connection) => <Test key={connection.updatedAt} connection={connection} />,
              },
              admin && {
                title: 'Actions',
                hideTitle: true,
                width: 56,
                cell: (connection) => <Actions connection={connection} />,
              },
            ]}
          />
        )}
      </QueryState>
    </Section>
  );
}

function Name({ connection }: { connection: ConnectionRecord }) {
  return (
    <>
      <Text span inherit fw={500} mr="xs">
        {connection.name}
      </Text>
      {connection.status !== 'ready' && <Badge color="yellow">{sentence(connection.status)}</Badge>}
      <Text size="xs" c="dimmed" truncate>
        {addressOf(connection)}
      </Text>
    </>
  );
}

function Test({ connection }: { connection: ConnectionRecord }) {
  const { id, name, type } = connection;
  const admin = useCan('admin');
  const test = useAction(() => api.testConnection({ params: { id } }), { refresh: ['listConnections'] });
  return (
    <Group wrap="nowrap" gap="sm">
      <Button
        variant="default"
        size="xs"
        flex="none"
        aria-label={`Test ${name}`}
        loading={test.isPending}
        onClick={() => test.mutate()}
      >
        Test
      </Button>
      {admin && type === 'quickbooks' && <SignInButton connection={connection} />}
      <Text role="status" size="xs" c={test.data?.ok ? 'green' : 'red'} style={{ whiteSpace: 'normal' }}>
        {test.data?.message}
      </Text>
    </Group>
  );
}

function Actions({ connection }: { connection: ConnectionRecord }) {
  const { id, name } = connection;
  const [editing, { open, close }] = useDisclosure();
  const remove = useAction(async () => {
    const { items } = await api.listConnectionUsers({ params: { id } });
    const users = items.map((workflow) => workflow.name).join(', ');
    const message = users
      ? `These workflows use it, and will stop running: ${users}.`
      : 'No workflow uses it.';
    if (await confirm({ title: `Delete ${name}?`, message, action: 'Delete', danger: true })) {
      await api.deleteConnection({ params: { id } });
    }
  });

  return (
    <>
      <RowMenu name={name}>
        <Menu.Item leftSection={<IconPencil size={16} />} onClick={open}>
          Edit
        </Menu.Item>
        <Menu.Item color="red" leftSection={<IconTrash size={16} />} onClick={() => remove.mutate()}>
          Delete
        </Menu.Item>
      </RowMenu>
      <Modal opened={editing} onClose={close} title={`Edit ${name}`} size={500} closeOnClickOutside={false}>
        <ConnectionForm connection={connection} onClose={close} />
      </Modal>
    </>
  );
}
