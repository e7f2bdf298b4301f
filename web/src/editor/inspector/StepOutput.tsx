import { Alert, Anchor, Group, Stack, Text } from '@mantine/core';
import { Link } from 'react-router';
import { plural } from '../../ui/format.js';
import { JsonView } from '../../ui/JsonView.js';
import { StatusBadge } from '../../ui/StatusBadge.js';
import { useLastRun } from '../state/last-run.js';

export function StepOutput({ name }: { name: string }) {
  const { run, steps } = useLastRun();
  const step = steps.get(name);
  if (!run || !step) {
    return (
      <Text size="sm" c="dimmed">
        {run ? 'The last run has no step for this node.' : 'Run the workflow to see what this node gives.'}
      </Text>
    );
  }
  const item = step.position?.length ? `item ${step.position.join('.')}` : undefined;
  const facts = [step.origin ?? plural(step.attempts, 'attempt'), item].filter(Boolean);
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <StatusBadge status={step.status} />
        <Text size="xs" c="dimmed" flex={1}>
          {facts.join(', ')}
        </Text>
        <Anchor component={Link} size="xs" to={`/runs/${run.id}?step=${encodeURIComponent(name)}`}>
          Show in the run
        </Anchor>
      </Group>
      {step.error && (
        <Alert color="red" p="xs">
          {step.error.message}
        </Alert>
      )}
      <Text size="sm" fw={600}>
        Payload
      </Text>
      <JsonView value={step.payload} />
      <Text size="sm" fw={600}>
        Metadata
      </Text>
      <JsonView value={step.metadata} />
    </Stack>
  );
}
