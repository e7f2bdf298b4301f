import { TextInput } from '@mantine/core';
import { Navigate } from 'react-router';
import { api } from '../api/client.js';
import { useApi } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { NewPassword } from '../ui/NewPassword.js';
import { Doorway } from './Doorway.js';
import { useEnter, useLinkToken } from './enter.js';

export default function SetupScreen() {
  const token = useLinkToken();
  const setup = useApi('getSetup');
  const complete = useEnter(api.completeSetup);

  if (setup.data?.needed === false) return <Navigate to="/" replace />;
  if (!token) {
    return (
      <Doorway
        title="Sheaf is not set up yet"
        lead="Open the set-up link that the server printed when it started. Only someone with that link can make the first account."
      />
    );
  }
  return (
    <Doorway title="Welcome to Sheaf" lead="Make the first account. It is an admin, and can invite others.">
      <Form
        submit="Create account"
        action={complete}
        onSubmit={(field) =>
          complete.mutate({
            body: { token, name: field('name'), email: field('email'), password: field('password') },
          })
        }
      >
        <TextInput label="Your name" name="name" autoComplete="name" required withAsterisk={false} />
        <TextInput
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          required
          withAsterisk={false}
        />
        <NewPassword />
      </Form>
    </Doorway>
  );
}
