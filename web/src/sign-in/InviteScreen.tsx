import { Button, PasswordInput, TextInput } from '@mantine/core';
import { Link } from 'react-router';
import { api } from '../api/client.js';
import { messageOf } from '../api/errors.js';
import { useApi } from '../api/queries.js';
import { Starting } from '../shell/SignedIn.js';
import { Form } from '../ui/Form.js';
import { NewPassword } from '../ui/NewPassword.js';
import { Doorway } from './Doorway.js';
import { useEnter, useLinkToken } from './enter.js';

export default function InviteScreen() {
  const token = useLinkToken();
  const accept = useEnter(api.acceptInvitation);
  const preview = useApi('previewInvitation', { body: { token } }, { enabled: accept.isIdle });

  if (preview.error) {
    return (
      <Doorway title="This invitation cannot be used" lead={messageOf(preview.error)}>
        <Button component={Link} to="/sign-in" variant="default">
          Go to sign-in
        </Button>
      </Doorway>
    );
  }
  if (!preview.data) return <Starting />;

  const { email, role, workspace, hasAccount } = preview.data;
  return (
    <Doorway title={`Join ${workspace}`} lead={`You have been invited, with the role of ${role}.`}>
      <Form
        submit="Join"
        action={accept}
        onSubmit={(field) =>
          accept.mutate({ body: { token, name: field('name') || undefined, password: field('password') } })
        }
      >
        <TextInput label="Email" value={email} autoComplete="username" readOnly />
        {hasAccount ? (
          <PasswordInput
            label="Your password"
            name="password"
            autoComplete="current-password"
            required
            withAsterisk={false}
          />
        ) : (
          <>
            <TextInput label="Your name" name="name" autoComplete="name" required withAsterisk={false} />
            <NewPassword />
          </>
        )}
      </Form>
    </Doorway>
  );
}
