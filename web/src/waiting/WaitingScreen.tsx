import { Badge, Group, Text } from '@mantine/core';
import { IconCheck, IconHourglass } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { WaitingMember } from '../../../src/api/correlations.js';
import { api } from '../api/client.js';
import { usePaged } from '../api/paging.js';
import { RemoveButton } from '../settings/RemoveButton.js';
import { useCan } from '../shell/session.js';
import { DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { RowLink } from '../ui/RowLink.js';
import { Time } from '../ui/Time.js';
import { WorkflowName } from '../workflows/WorkflowName.js';

const POLL_MS = 10_000;

const runPath = ({ runId }: WaitingMember) => `/runs/${runId}`;
const titleOf = ({ document, role, memberId }: WaitingMember) =>
  document?.name ?? `${role} ${memberId ?? ''}`.trim();

export default function WaitingScreen() {
  const query = usePaged('listCorrelations', undefined, { poll: () => POLL_MS });
  const canDiscard = useCan('member');
  const empty = (
    <Empty icon={IconHourglass} title="Nothing is waiting">
      When a Correlate node has an invoice but not yet its order or its delivery, the invoice is listed here
      until they arrive.
    </Empty>
  );
  return (
    <Page title="Waiting" description="Documents whose counterpart has not arrived yet, oldest first.">
      <QueryState query={query} empty={empty}>
        {(members) => (
          <DataTable
            label="Waiting documents"
            rows={members}
            rowKey={({ id }) => id}
            to={runPath}
            columns={[
              {
                title: 'Document',
                cell: (member) => (
                  <>
                    <RowLink to={runPath(member)}>{titleOf(member)}</RowLink>
                    <Note>
                      {member.role} · <WorkflowName of={member} />
                    </Note>
                  </>
                ),
              },
              {
                title: 'Key',
                width: 180,
                cell: ({ key, group, workflow }) => (
                  <>
                    <span title={key}>{key}</span>
                    {group !== workflow && <Note>{group}</Note>}
                  </>
                ),
              },
              { title: 'Counterparts', cell: (member) => <Counterparts member={member} /> },
              { title: 'Arrived', width: 130, cell: ({ arrivedAt }) => <Time value={arrivedAt} /> },
              canDiscard && {
                title: 'Actions',
                hideTitle: true,
                width: 100,
                align: 'right',
                cell: (member) => !member.leads && <Discard member={member} />,
              },
            ]}
          />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Page>
  );
}

function Note({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed" truncate title={typeof children === 'string' ? children : undefined}>
      {children}
    </Text>
  );
}

function Counterparts({ member: { role, leads, present, missing } }: { member: WaitingMember }) {
  return (
    <Group gap={6}>
      {present
        .filter((other) => other !== role)
        .map((other) => (
          <Badge key={other} color="green" leftSection={<IconCheck size={12} aria-hidden />}>
            {other} arrived
          </Badge>
        ))}
      {missing.map((other) => (
        <Badge key={other} color="yellow" leftSection={<IconHourglass size={12} aria-hidden />}>
          {other} missing
        </Badge>
      ))}
      {missing.length === 0 && (
        <Badge color="yellow">{leads ? 'Not enough has arrived yet' : 'Not matched yet'}</Badge>
      )}
    </Group>
  );
}

function Discard({ member }: { member: WaitingMember }) {
  return (
    <RemoveButton
      verb="Discard"
      name={titleOf(member)}
      consequence="It will not be matched with anything that arrives later. The document and its run are kept."
      remove={() => api.discardCorrelation({ params: { id: member.id } })}
    />
  );
}
