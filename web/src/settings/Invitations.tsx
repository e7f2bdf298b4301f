import { TextInput } from '@mantine/core';
import { type Invitation, ROLES, role } from '../../../src/api/accounts.js';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { type Column, DataTable } from '../ui/DataTable.js';
import { Form } from '../ui/Form.js';
import { sentence } from '../ui/format.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';
import { RemoveButton } from './RemoveButton.js';
import { RolePicker } from './RolePicker.js';
import { ShownOnce } from './ShownOnce.js';

const COLUMNS: Column<Invitation>[] = [
  { title: 'Email', cell: ({ email }) => email },
  { title: 'Role', width: 150, cell: (invitation) => sentence(invitation.role) },
  { title: 'Expires', width: 140, cell: ({ expiresAt }) => <Time value={expiresAt} /> },
  {
    title: 'Actions',
    hideTitle: true,
    width: 110,
    align: 'right',
    cell: ({ id, email }) => (
      <RemoveButton
        verb="Withdraw"
        name={`the invitation to ${email}`}
        consequence="Its link stops working."
        remove={() => api.revokeInvitation({ params: { id } })}
      />
    ),
  },
];

export function Invitations() {
  const { data } = useAll('listInvitations');
  if (!data?.length) return null;
  return (
    <Section title="Open invitations">
      <DataTable label="Open invitations" rows={data} rowKey={({ id }) => id} columns={COLUMNS} />
    </Section>
  );
}

export function InviteForm({ onClose }: { onClose: () => void }) {
  const invite = useAction(api.invite, { quiet: true });
  if (invite.data) {
    const advice = `Send this link to ${invite.data.email} yourself. It works once.`;
    return <ShownOnce label="Invitation link" value={invite.data.link} advice={advice} onClose={onClose} />;
  }
  return (
    <Form
      submit="Make the link"
      action={invite}
      onSubmit={(field) =>
        invite.mutate({ body: { email: field('email'), role: role.parse(field('role')) } })
      }
      onCancel={onClose}
    >
      <TextInput label="Email" name="email" type="email" required data-autofocus />
      <RolePicker roles={ROLES} initial="reviewer" />
    </Form>
  );
}
