import { Anchor, Badge, Stack, Text } from '@mantine/core';
import { IconMail } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { MailRecord } from '../../../src/api/mail.js';
import { usePaged } from '../api/paging.js';
import { useCan } from '../shell/session.js';
import { DataTable } from '../ui/DataTable.js';
import { Empty } from '../ui/Empty.js';
import { sentence } from '../ui/format.js';
import { LoadMore } from '../ui/LoadMore.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';
import { WorkflowName } from '../workflows/WorkflowName.js';
import { MailAddresses } from './MailAddresses.js';

const COLORS = { accepted: 'green', refused: 'red', deferred: 'yellow' };

export function Mail() {
  const seesAddresses = useCan('member');
  return (
    <Stack gap="xl">
      {seesAddresses && <MailAddresses />}
      <Received />
    </Stack>
  );
}

function Received() {
  const query = usePaged('listMail', {}, { refetchInterval: 15_000 });
  const empty = (
    <Empty icon={IconMail} title="No mail has come in">
      Give a workflow an Email trigger. It then has an address of its own, or reads a mailbox of yours.
    </Empty>
  );

  return (
    <Section
      title="Mail received"
      description="Each message, the runs that it started, and what was passed over."
    >
      <QueryState query={query} empty={empty}>
        {(messages) => (
          <DataTable
            label="Mail received"
            rows={messages}
            rowKey={({ id }) => id}
            columns={[
              {
                title: 'Status',
                width: 110,
                cell: ({ status }) => <Badge color={COLORS[status]}>{sentence(status)}</Badge>,
              },
              { title: 'Message', cell: (mail) => <Message mail={mail} /> },
              { title: 'Outcome', cell: (mail) => <Outcome mail={mail} /> },
              { title: 'Workflow', width: 160, cell: (mail) => <WorkflowName of={mail} /> },
              { title: 'Received', width: 130, cell: ({ receivedAt }) => <Time value={receivedAt} /> },
            ]}
          />
        )}
      </QueryState>
      <LoadMore query={query} />
    </Section>
  );
}

function Message({ mail: { subject, from, deliveries } }: { mail: MailRecord }) {
  return (
    <>
      <Text size="sm" fw={500} truncate title={subject}>
        {subject || 'No subject'}
      </Text>
      <Text size="xs" c="dimmed" truncate>
        {from}
        {deliveries > 1 && ` · came ${deliveries} times`}
      </Text>
    </>
  );
}

function Outcome({ mail: { reason, runs, skipped } }: { mail: MailRecord }) {
  return (
    <div style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
      {reason}
      {runs.map(({ id, document }) => (
        <Anchor key={id} component={Link} to={`/runs/${id}`} size="sm" display="block">
          {document}
        </Anchor>
      ))}
      <Text size="xs" c="dimmed" style={{ whiteSpace: 'pre-line' }}>
        {skipped.map((part) => `${part.name}: ${part.reason}`).join('\n')}
      </Text>
    </div>
  );
}
