import { PasswordInput, Text, TextInput } from '@mantine/core';
import { Navigate } from 'react-router';
import { api } from '../api/client.js';
import { useApi } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { Doorway } from './Doorway.js';
import { useEnter } from './enter.js';

export default function SignInScreen() {
  const setup = useApi('getSetup');
  const signIn = useEnter(api.signIn);
  if (setup.data?.needed) return <Navigate to="/setup" replace />;

  return (
    <Doorway title="Sign in">
      <Form
        submit="Sign in"
        action={signIn}
        onSubmit={(field) => signIn.mutate({ body: { email: field('email'), password: field('password') } })}
      >
        <TextInput
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          required
          withAsterisk={false}
        />
        <PasswordInput
          label="Password"
          name="password"
          autoComplete="current-password"
          required
          withAsterisk={false}
        />
      </Form>
      <Text size="xs" c="dimmed">
        Forgotten your password? Whoever runs this server can make you a link to set a new one.
      </Text>
    </Doorway>
  );
}
