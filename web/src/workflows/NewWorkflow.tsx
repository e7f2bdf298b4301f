import { TextInput } from '@mantine/core';
import { useNavigate } from 'react-router';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { Form } from '../ui/Form.js';

export function NewWorkflow({ onCancel }: { onCancel: () => void }) {
  const navigate = useNavigate();
  const create = useAction(
    (name: string) => api.createWorkflow({ body: { file: { sheaf: 1, name, nodes: {} } } }),
    {
      quiet: true,
      onSuccess: ({ slug }) => navigate(`/workflows/${slug}`),
    },
  );
  return (
    <Form
      submit="Create"
      action={create}
      onSubmit={(field) => create.mutate(field('name'))}
      onCancel={onCancel}
    >
      <TextInput
        label="Name"
        name="name"
        placeholder="Supplier invoices"
        maxLength={200}
        required
        data-autofocus
      />
    </Form>
  );
}
