import { Checkbox, Text } from '@mantine/core';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import type { WorkflowDetail } from '../../../src/api/workflows.js';
import { sameJson } from '../../../src/core/json.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { Form } from '../ui/Form.js';
import { JsonEditor } from '../ui/JsonEditor.js';
import { parseJson } from '../ui/json-text.js';
import { inputOf, type PlacedNode, type RunView } from './steps.js';

export interface RetryProps {
  view: RunView;
  from: PlacedNode;
  workflow: WorkflowDetail;
}

export default function RetryForm({ view, from, workflow, onCancel }: RetryProps & { onCancel: () => void }) {
  const { run } = view;
  const navigate = useNavigate();
  const original = inputOf(view, from)?.value ?? null;
  const [text, setText] = useState(() => JSON.stringify(original, null, 2));
  const { value } = parseJson(text);

  const retry = useAction(
    (newest: boolean) => {
      const input = sameJson(value, original) ? undefined : value;
      const version = newest ? workflow.latestVersion : undefined;
      return api.retryRun({ params: { id: run.id }, body: { from: from.name, input, version } });
    },
    { quiet: true, onSuccess: ({ id }) => navigate(`/runs/${id}`) },
  );

  return (
    <Form
      submit="Retry"
      action={retry}
      disabled={value === undefined}
      onSubmit={(field) => retry.mutate(field('newest') !== '')}
      onCancel={onCancel}
    >
      <Text size="sm">
        A linked run starts at this step, and reuses the steps before it. If the input was wrong, correct it
        here.
      </Text>
      <JsonEditor label="Input" value={text} onChange={setText} maxHeight="50vh" />
      {workflow.latestVersion > run.version && (
        <Checkbox
          name="newest"
          label="Use the newest version of the workflow"
          description={`That is version ${workflow.latestVersion}. This run used version ${run.version}.`}
        />
      )}
    </Form>
  );
}
