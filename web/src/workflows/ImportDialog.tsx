import { Alert, Checkbox, List, Modal, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { ImportReport } from '../../../src/api/workflows.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { FileDrop } from '../ui/FileDrop.js';
import { Form } from '../ui/Form.js';
import { plural } from '../ui/format.js';
import { bindChoices, type Choices } from './binding.js';
import { UnboundChoices } from './UnboundChoices.js';

export function ImportDialog({ opened, onClose }: { opened: boolean; onClose: () => void }) {
  return (
    <Modal opened={opened} onClose={onClose} title="Import a workflow" size="lg" closeOnClickOutside={false}>
      <ImportForm onClose={onClose} />
    </Modal>
  );
}

function ImportForm({ onClose }: { onClose: () => void }) {
  const [file, setFile] = useState<File>();
  const [createStores, setCreateStores] = useState(false);
  const send = useAction(
    async ({ chosen, name }: { chosen: File; name: string }) =>
      api.importWorkflow({
        body: { source: await chosen.text(), name: name.trim() || undefined, createStores },
      }),
    { quiet: true },
  );

  if (send.data) return <Report report={send.data} onClose={onClose} />;
  return (
    <Form
      submit="Import"
      action={send}
      disabled={!file}
      onSubmit={(field) => file && send.mutate({ chosen: file, name: field('name') })}
      onCancel={onClose}
    >
      <FileDrop
        title={file?.name ?? 'Drop a workflow file, or click to choose one'}
        hint="YAML or JSON. Stores, connections and workflows are matched by name."
        onFiles={([chosen]) => setFile(chosen)}
      />
      <TextInput label="Name" name="name" placeholder="As in the file" maxLength={200} />
      <Checkbox
        label="Create the stores that it declares, if they are missing"
        checked={createStores}
        onChange={({ target }) => setCreateStores(target.checked)}
      />
    </Form>
  );
}

const STORE_OUTCOMES = {
  created: 'was created',
  updated: 'was updated',
  differs: 'exists here with other settings, and was left as it is',
  missing: 'does not exist here',
};

function Report({ report, onClose }: { report: ImportReport; onClose: () => void }) {
  const { workflow, unbound, stores } = report;
  const navigate = useNavigate();
  const [choices, setChoices] = useState<Choices>({});
  const finish = useAction(() => bindChoices(report, choices), {
    quiet: true,
    onSuccess: () => {
      onClose();
      return navigate(`/workflows/${workflow.slug}`);
    },
  });

  return (
    <Form submit="Open in the editor" action={finish} onSubmit={() => finish.mutate()}>
      <Alert
        color={unbound.length > 0 ? 'yellow' : 'green'}
        title={`"${workflow.name}" was imported as a draft`}
      >
        {unbound.length > 0
          ? `${plural(unbound.length, 'reference')} could not be bound. Choose below, or later in the editor.`
          : 'Everything that it refers to was found.'}
      </Alert>
      {stores.length > 0 && (
        <List size="sm">
          {stores.map(({ store, action, parts }) => (
            <List.Item key={store}>
              The store "{store}" {STORE_OUTCOMES[action]}
              {parts.length > 0 && ` (${parts.join(', ')})`}.
            </List.Item>
          ))}
        </List>
      )}
      <UnboundChoices unbound={unbound} choices={choices} onChange={setChoices} />
      {unbound.length === 0 && workflow.problems.length > 0 && (
        <Text size="sm">It has {plural(workflow.problems.length, 'problem')} to mend before it can run.</Text>
      )}
    </Form>
  );
}
