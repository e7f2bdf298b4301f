import { Select, Stack } from '@mantine/core';
import { type Member, ROLES, type Role } from '../../../src/api/accounts.js';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { useCan, useSession } from '../shell/session.js';
import { DataTable } from '../ui/DataTable.js';
import { DialogButton } from '../ui/DialogButton.js';
import { sentence } from '../ui/format.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';
import { Invitations, InviteForm } from './Invitations.js';
import { RemoveButton } from './RemoveButton.js';

export function Members() {
  const query = useAll('listMembers');
  const admin = useCan('admin');
  const { user } = useSession();
  const invite = admin && (
    <DialogButton label="Invite someone">{(close) => <InviteForm onClose={close} />}</DialogButton>
  );

  const removeButton = ({ id, name }: Member) =>
    id !== user?.id && (
      <RemoveButton
        verb="Remove"
        name={name}
        consequence="They lose access to this workspace at once. What they did stays in the audit log."
        remove={() => api.removeMember({ params: { id } })}
      />
    );
  return (
    <Stack gap="xl">
      <Section title="Members" description="The people who can sign in to this workspace." actions={invite}>
        <QueryState query={query}>
          {(members) => (
            <DataTable
              label="Members"
              rows={members}
              rowKey={({ id }) => id}
              columns={[
                { title: 'Name', cell: ({ id, name }) => (id === user?.id ? `${name} (you)` : name) },
                { title: 'Email', cell: ({ email }) => email },
                {
                  title: 'Role',
                  width: 150,
                  cell: (member) => (admin ? <RoleSelect member={member} /> : sentence(member.role)),
                },
                { title: 'Joined', width: 140, cell: ({ joinedAt }) => <Time value={joinedAt} /> },
                admin && {
                  title: 'Actions',
                  hideTitle: true,
                  width: 110,
                  align: 'right',
                  cell: removeButton,
                },
              ]}
            />
          )}
        </QueryState>
      </Section>
      {admin && <Invitations />}
    </Stack>
  );
}

function RoleSelect({ member: { id, name, role } }: { member: Member }) {
  const change = useAction((next: Role) => api.updateMember({ params: { id }, body: { role: next } }), {
    done: `The role of ${name} is changed.`,
  });
  return (
    <Select
      aria-label={`Role of ${name}`}
      size="xs"
      data={ROLES.map((value) => ({ value, label: sentence(value) }))}
      value={role}
      allowDeselect={false}
      onChange={(next) => next && next !== role && change.mutate(next)}
    />
  );
}
