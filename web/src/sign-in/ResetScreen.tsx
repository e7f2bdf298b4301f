import { api } from '../api/client.js';
import { Form } from '../ui/Form.js';
import { NewPassword } from '../ui/NewPassword.js';
import { Doorway } from './Doorway.js';
import { useEnter, useLinkToken } from './enter.js';

export default function ResetScreen() {
  const token = useLinkToken();
  const reset = useEnter(api.resetPassword);
  return (
    <Doorway title="Choose a new password" lead="This link works once.">
      <Form
        submit="Set password"
        action={reset}
        onSubmit={(field) => reset.mutate({ body: { token, password: field('password') } })}
      >
        <NewPassword label="New password" />
      </Form>
    </Doorway>
  );
}
