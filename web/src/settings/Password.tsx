import { Card, PasswordInput } from '@mantine/core';
import { useState } from 'react';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { NewPassword } from '../ui/NewPassword.js';
import { Section } from '../ui/Section.js';

export function Password() {
  // A new key gives an empty form.
  const [changes, setChanges] = useState(0);
  const change = useAction(api.changePassword, {
    quiet: true,
    done: 'Your password is changed.',
    onSuccess: () => setChanges(changes + 1),
  });
  return (
    <Section title="Your password" description="Changing it signs you out everywhere else.">
      <Card maw={640} p="lg">
        <Form
          key={changes}
          submit="Change password"
          action={change}
          onSubmit={(field) =>
            change.mutate({ body: { current: field('current'), password: field('password') } })
          }
        >
          <PasswordInput
            label="Current password"
            name="current"
            autoComplete="current-password"
            required
            withAsterisk={false}
          />
          <NewPassword label="New password" />
        </Form>
      </Card>
    </Section>
  );
}
