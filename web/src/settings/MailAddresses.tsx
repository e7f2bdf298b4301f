import { Card, SimpleGrid, Stack, Text } from '@mantine/core';
import type { WorkflowListing } from '../../../src/api/workflows.js';
import { useAll } from '../api/paging.js';
import { useApi } from '../api/queries.js';
import { CopyField } from '../ui/CopyField.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';

export function MailAddresses() {
  const workflows = useAll('listWorkflows').data?.filter(({ triggers }) =>
    triggers.some(({ type }) => type === 'email'),
  );
  if (!workflows?.length) return null;
  return (
    <Section title="Addresses" description="Whoever knows a workflow's address can send documents to it.">
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        {workflows.map((workflow) => (
          <Address key={workflow.id} workflow={workflow} />
        ))}
      </SimpleGrid>
    </Section>
  );
}

function Address({ workflow: { slug, name } }: { workflow: WorkflowListing }) {
  const query = useApi('getMailSetup', { params: { slug } });
  return (
    <QueryState query={query}>
      {({ address, smtpPort, mailboxes }) => (
        <Card>
          <Stack gap="xs">
            <CopyField
              label={name}
              value={address}
              description={
                smtpPort
                  ? `Mail is taken on port ${smtpPort}.`
                  : 'It works once the server is started with --smtp-port.'
              }
            />
            {mailboxes.map(({ node, folder, checkedAt, problem }) => (
              <Text key={node} size="xs" c={problem ? 'red' : 'dimmed'}>
                Mailbox folder {folder}, last checked: <Time value={checkedAt} />. {problem}
              </Text>
            ))}
          </Stack>
        </Card>
      )}
    </QueryState>
  );
}
