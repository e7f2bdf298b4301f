import { Alert, Anchor, Checkbox, List, Text } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { ImportReport } from '../../../src/api/workflows.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { bindChoices, type Choices } from '../workflows/binding.js';
import { UnboundChoices } from '../workflows/UnboundChoices.js';
import type { Example } from './examples.js';
import { addExample, runSamples } from './install.js';
import { samplesAt } from './samples.js';

export function AddExample({ example, onCancel }: { example: Example; onCancel: () => void }) {
  const navigate = useNavigate();
  const files = [...(example.rows ?? []).flatMap(({ file }) => samplesAt(file)), ...example.samples];
  const canRun = files.length > 0 || example.input !== undefined;
  // With a connection, a run would put made-up documents into a real system.
  const [run, setRun] = useState(canRun && !example.needsConnection);
  const [report, setReport] = useState<ImportReport>();
  const [choices, setChoices] = useState<Choices>({});

  async function advance() {
    const added = report ?? (await addExample(example));
    setReport(added);
    if (!report && added.unbound.length > 0) return;
    const { slug, problems } = await bindChoices(added, choices);
    if (problems.length > 0) return navigate(`/workflows/${slug}`);
    await api.activateWorkflow({ params: { slug }, body: {} });
    if (run) await runSamples(example, slug);
    return navigate(run ? `/runs?workflow=${slug}` : `/workflows/${slug}`);
  }
  const add = useAction(advance, { quiet: true });
  const choosing = report && report.unbound.length > 0;

  return (
    <Form
      submit={choosing ? 'Continue' : 'Add workflow'}
      action={add}
      onSubmit={() => add.mutate()}
      onCancel={onCancel}
    >
      <Text size="sm">
        {example.description} It is added to this workspace with the stores that it needs.
      </Text>
      {choosing && (
        <>
          <Alert color="yellow" title="Choose what it should use">
            Connections are made in{' '}
            <Anchor href="/settings/connections" target="_blank" inherit underline="always">
              Settings
            </Anchor>
            . Without a choice, it opens in the editor as a draft.
          </Alert>
          <UnboundChoices unbound={report.unbound} choices={choices} onChange={setChoices} />
        </>
      )}
      {canRun && (
        <Checkbox
          label="Run it on the samples now"
          description={example.needsConnection && 'These are real runs, and they use the connection.'}
          checked={run}
          onChange={({ target }) => setRun(target.checked)}
        />
      )}
      <List size="sm" listStyleType="none" pl={32} spacing={4}>
        {files.map(({ name, url }) => (
          <List.Item key={url}>
            <Anchor href={url} download={name} inherit>
              {name}
            </Anchor>
          </List.Item>
        ))}
      </List>
    </Form>
  );
}
