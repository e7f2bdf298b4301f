import { Card, NumberInput, Select, TextInput } from '@mantine/core';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction, useApi } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';

const days = (text: string) => (text === '' ? null : Number(text));
const DAYS = { placeholder: 'For ever', min: 1, max: 36_500, allowDecimal: false, allowNegative: false };

export function Workspace() {
  const query = useApi('getWorkspace');
  const workflows = useAll('listWorkflows');
  const save = useAction(api.updateWorkspace, { quiet: true, done: 'The settings are saved.' });

  function submit(field: (name: string) => string) {
    const settings = {
      failureWorkflowId: field('failureWorkflow') || null,
      runRetentionDays: days(field('runs')),
      documentRetentionDays: days(field('documents')),
    };
    save.mutate({ body: { name: field('name'), settings } });
  }

  return (
    <Section title="Workspace" description="Its workflows, stores, documents and members are its own.">
      <QueryState query={query}>
        {({ name, settings }) => (
          <Card maw={640} p="lg">
            <Form submit="Save" action={save} onSubmit={submit}>
              <TextInput label="Name" name="name" defaultValue={name} maxLength={200} required />
              <Select
                label="When a run fails, start"
                description="A workflow that is told of each failure, for example to mail someone."
                name="failureWorkflow"
                placeholder="Nothing"
                data={workflows.data?.map(({ id, name }) => ({ value: id, label: name }))}
                defaultValue={settings.failureWorkflowId}
                clearable
              />
              <NumberInput
                label="Days to keep finished runs"
                description="Older runs are removed for good."
                name="runs"
                defaultValue={settings.runRetentionDays ?? ''}
                {...DAYS}
              />
              <NumberInput
                label="Days to keep documents"
                description="Older documents are removed for good, unless an unfinished run needs them."
                name="documents"
                defaultValue={settings.documentRetentionDays ?? ''}
                {...DAYS}
              />
            </Form>
          </Card>
        )}
      </QueryState>
    </Section>
  );
}
