import { Alert, Anchor, Checkbox, Group, List, Text } from '@mantine/core';
import { useRef, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { ConnectionChoices, useConnectionChoices } from './ConnectionChoices.js';
import type { Example } from './examples.js';
import { type Added, addExample, runSamples } from './install.js';
import { samplesAt } from './samples.js';

export function AddExample({ example, onCancel }: { example: Example; onCancel: () => void }) {
  const { id, description, parts, rows = [], samples, input } = example;
  const navigate = useNavigate();
  const { choices, loading } = useConnectionChoices(example);
  const files = [...rows.flatMap(({ file }) => samplesAt(file)), ...samples];
  const canRun = files.length > 0 || input !== undefined;
  const complete = choices.every(({ chosen }) => chosen);
  const name = parts.find((part) => part.id === id)?.file.name;
  const inUse = useAll('listWorkflows').data?.find(
    (workflow) => workflow.name === name && workflow.activeVersion !== null,
  );
  // With a connection, a run would put made-up documents into a real system.
  const [run, setRun] = useState(canRun && choices.length === 0);
  // Trying again after a sample has failed must not add the workflows a second time.
  const added = useRef<Added>(undefined);

  async function addAndOpen() {
    added.current ??= await addExample(example, new Map(choices.map(({ name, chosen }) => [name, chosen])));
    const draft = [...added.current.values()].find(({ activeVersion }) => activeVersion === null);
    const slug = (draft ?? added.current.get(id))?.slug;
    if (draft || !run) return navigate(`/workflows/${slug}`);
    await runSamples(example, added.current);
    return navigate(parts.length > 1 ? '/runs' : `/runs?workflow=${slug}`);
  }
  const add = useAction(addAndOpen, { quiet: true });
  const submit = parts.length > 1 ? `Add ${parts.length} workflows` : 'Add workflow';

  return (
    <Form
      submit={complete || loading ? submit : 'Add as a draft'}
      action={add}
      disabled={loading}
      onSubmit={() => add.mutate()}
      onCancel={onCancel}
    >
      <Text size="sm">{description} It is added to this workspace with the stores that it needs.</Text>
      {inUse && add.isIdle && (
        <Alert color="yellow" py="xs">
          This workspace has{' '}
          <Anchor component={Link} to={`/workflows/${inUse.slug}`} inherit underline="always">
            {inUse.name}
          </Anchor>{' '}
          already. Adding it again makes a second copy.
        </Alert>
      )}
      {parts.length > 1 && (
        <List size="sm" spacing={4} aria-label="Its workflows">
          {parts.map(({ id, file }) => (
            <List.Item key={id}>
              <b>{file.name}</b>
              {id !== example.id && file.description && `: ${file.description}`}
            </List.Item>
          ))}
        </List>
      )}
      <ConnectionChoices choices={choices} />
      {canRun && (
        <Checkbox
          label="Run it on the samples now"
          description={choices.length > 0 && 'These are real runs, and they use the connections above.'}
          checked={run && complete}
          disabled={!complete}
          onChange={({ target }) => setRun(target.checked)}
        />
      )}
      {files.length > 0 && (
        <Group pl={32} mt={-8} style={{ rowGap: 2 }}>
          {files.map(({ name, url }) => (
            <Anchor key={url} href={url} download={name} size="sm">
              {name}
            </Anchor>
          ))}
        </Group>
      )}
    </Form>
  );
}
