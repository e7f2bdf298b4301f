import { Button, Card, Stack, Switch } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import { useState } from 'react';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { CopyField } from '../ui/CopyField.js';
import { confirm } from '../ui/confirm.js';
import { Facts } from '../ui/Facts.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';
import { Time } from '../ui/Time.js';

export function SigningKeys() {
  const query = useAll('listSigningKeys');
  const [revealed, setRevealed] = useState(false);
  const rotate = useAction(() => api.rotateSigningKey(), { done: 'The new secret signs from now on.' });
  const fixed = query.data?.some(({ createdAt }) => createdAt === null);

  async function askToRotate() {
    const message =
      'Callbacks are signed with both secrets for a day. Give the new one to every receiver within that time.';
    if (await confirm({ title: 'Make a new signing secret?', message, action: 'Rotate' })) rotate.mutate();
  }
  const action = !fixed && (
    <Button
      variant="default"
      leftSection={<IconRefresh size={16} />}
      loading={rotate.isPending}
      onClick={askToRotate}
    >
      Rotate
    </Button>
  );

  return (
    <Section
      title="Signing keys"
      description="Callbacks are signed as Standard Webhooks. A receiver checks them with the secret."
      actions={action}
    >
      <QueryState query={query}>
        {(keys) => (
          <Card maw={640} p="lg">
            <Stack gap="lg">
              {keys.map(({ secret, createdAt, expiresAt }) => (
                <Stack key={secret} gap="xs">
                  <CopyField
                    label={expiresAt ? 'Former secret' : 'Current secret'}
                    value={secret}
                    masked={!revealed}
                  />
                  <Facts
                    facts={{
                      Made: createdAt && <Time value={createdAt} absolute />,
                      'Set by': !createdAt && 'SHEAF_WEBHOOK_SECRET',
                      'Stops signing': expiresAt && <Time value={expiresAt} absolute />,
                    }}
                  />
                </Stack>
              ))}
              <Switch
                label="Show secrets"
                checked={revealed}
                onChange={({ target }) => setRevealed(target.checked)}
              />
            </Stack>
          </Card>
        )}
      </QueryState>
    </Section>
  );
}
