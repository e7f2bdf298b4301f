import { Anchor, Modal, NativeSelect, Text, Textarea } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { Link, useNavigate } from 'react-router';
import type { ConnectionRecord } from '../../../src/api/connections.js';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { DRAFT } from '../editor/state/address.js';
import { Form } from '../ui/Form.js';
import { QueryState } from '../ui/QueryState.js';

export function DescribeDialog({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  return (
    <Modal
      opened={opened}
      onClose={onClose}
      title="Describe a workflow"
      size="lg"
      closeOnClickOutside={false}
    >
      <WithModels onClose={onClose} />
    </Modal>
  );
}

function WithModels({ onClose }: { onClose: () => void }) {
  const query = useAll('listConnections');
  const models = (query.data ?? []).filter(({ type }) => type === 'model');
  const none = (
    <Text size="sm">
      A language model writes the draft, and this workspace has none yet. Add one under{' '}
      <Anchor component={Link} to="/settings/connections" underline="always" inherit>
        Connections
      </Anchor>
      .
    </Text>
  );
  return (
    <QueryState query={query} empty={none}>
      {() => (models.length > 0 ? <DescribeForm models={models} onClose={onClose} /> : none)}
    </QueryState>
  );
}

function DescribeForm({ models, onClose }: { models: ConnectionRecord[]; onClose: () => void }) {
  const navigate = useNavigate();
  const asking = useRef<AbortController>(undefined);
  // A draft can take minutes. It must not open the editor after the dialog was closed.
  useEffect(() => () => asking.current?.abort(), []);
  const draft = useAction(
    (body: { description: string; connection: string }) => {
      asking.current = new AbortController();
      return api.draftWorkflow({ body, signal: asking.current.signal });
    },
    { quiet: true, onSuccess: ({ file }) => navigate(`/workflows/${DRAFT}`, { state: { file } }) },
  );
  return (
    <Form
      submit="Draft it"
      action={draft}
      onSubmit={(field) => draft.mutate({ description: field('description'), connection: field('model') })}
      onCancel={onClose}
    >
      <Textarea
        label="What should it do?"
        description="The draft opens in the editor, unsaved. Check it before you use it."
        name="description"
        placeholder="Read each uploaded invoice, have those above 5,000 approved, and keep the totals by vendor."
        rows={5}
        maxLength={10_000}
        required
        autoFocus
        data-autofocus
      />
      <NativeSelect
        label="Model"
        description="It is also sent the names of your workflows, connections and stores, and the stores' schemas."
        name="model"
        data={models.map(({ id, name }) => ({ value: id, label: name }))}
        defaultValue={models.find(({ settings }) => settings.default)?.id}
      />
    </Form>
  );
}
