import { Card, TextInput } from '@mantine/core';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { useSwitchWorkspace } from '../shell/switch-workspace.js';
import { Form } from '../ui/Form.js';
import { Section } from '../ui/Section.js';

export function NewWorkspace() {
  const switchTo = useSwitchWorkspace();
  const create = useAction(api.createWorkspace, {
    quiet: true,
    onSuccess: ({ id }) => switchTo.mutateAsync(id),
  });
  return (
    <Section
      title="New workspace"
      description="For another company or team, or for trying things out. It starts empty, with you as its admin."
    >
      <Card maw={640} p="lg">
        <Form
          submit="Create and switch to it"
          action={create}
          onSubmit={(field) => create.mutate({ body: { name: field('name') } })}
        >
          <TextInput label="Name" name="name" maxLength={200} required />
        </Form>
      </Card>
    </Section>
  );
}
