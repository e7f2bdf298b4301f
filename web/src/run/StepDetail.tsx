import { Alert, Anchor, Badge, Card, Group, Stack, Text, Title } from '@mantine/core';
import { Link } from 'react-router';
import { hasEnded, type StepRecord } from '../../../src/api/runs.js';
import type { WorkflowDetail } from '../../../src/api/workflows.js';
import { DEFAULT_PORT } from '../../../src/definition/file.js';
import { useApi } from '../api/queries.js';
import { durationOf, shortId } from '../runs/run-facts.js';
import { useCan } from '../shell/session.js';
import { Facts } from '../ui/Facts.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { ItemPager } from './ItemPager.js';
import { RetryButton } from './RetryButton.js';
import { StepData } from './StepData.js';
import { factsOf, type PlacedNode, type RunView } from './steps.js';

const ORIGINS = { mock: 'Mock', inherited: 'Reused from the earlier run' };

interface Props {
  view: RunView;
  placed: PlacedNode;
  workflow: WorkflowDetail;
  onItem: (loop: string, index: number) => void;
}

export function StepDetail({ view, placed, workflow, onItem }: Props) {
  const { name, node } = placed;
  const step = view.steps.get(name);
  const ran = step !== undefined && step.status !== 'skipped';
  const canRetry = useCan('member') && ran && hasEnded(view.run);
  const loops = [...placed.loops, ...(node.body ? [name] : [])]
    .flatMap((loop) => view.steps.get(loop) ?? [])
    .filter(({ status }) => status !== 'skipped');
  const label = useApi('listNodes').data?.items.find(({ type }) => type === node.type)?.label;

  return (
    <Card component="section" aria-label={`Step ${name}`}>
      <Stack>
        <Group justify="space-between">
          <Group gap="xs">
            <Title order={2}>{name}</Title>
            <Text size="sm" c="dimmed">
              {label}
            </Text>
            {step && <StatusBadge status={step.status} />}
            {step?.origin && <Badge color="gray">{ORIGINS[step.origin]}</Badge>}
          </Group>
          {canRetry && <RetryButton view={view} from={placed} workflow={workflow} />}
        </Group>
        {loops.length > 0 && (
          <Group gap="xl">
            {loops.map((loop) => (
              <ItemPager
                key={loop.node}
                view={view}
                loop={loop}
                onChange={(index) => onItem(loop.node, index)}
              />
            ))}
          </Group>
        )}
        {ran ? (
          <>
            <StepFacts step={step} type={node.type} />
            {step.error && !view.run.error?.message.includes(step.error.message) && (
              <Alert color="red" py="xs">
                {step.error.message}
              </Alert>
            )}
            <StepData view={view} placed={placed} step={step} />
          </>
        ) : (
          <Text size="sm" c="dimmed">
            {whyNotRun(view, placed)}
          </Text>
        )}
      </Stack>
    </Card>
  );
}

function whyNotRun({ steps }: RunView, { name, node, loops }: PlacedNode): string {
  if (loops.some((loop) => steps.get(loop)?.status === 'skipped'))
    return 'The loop around this step was skipped.';
  if (!steps.has(name)) return 'The run did not get as far as this step.';
  return node.disabled ? 'This node is disabled.' : 'The run did not take the path to this step.';
}

function StepFacts({ step, type }: { step: StepRecord; type: string }) {
  const { runId } = factsOf(step, type);
  return (
    <Facts
      facts={{
        Started: <Time value={step.startedAt} absolute />,
        Took: durationOf(step),
        Attempts: step.attempts,
        'Waits until': step.wakesAt && <Time value={step.wakesAt} />,
        Port: step.ports.filter((port) => port !== DEFAULT_PORT && !step.error).join(', ') || null,
        Error: step.error?.code,
        Pages: step.pages?.join(', '),
        Credits: step.credits > 0 && step.credits,
        'Linked run': typeof runId === 'string' && (
          <Anchor component={Link} to={`/runs/${runId}`} inherit>
            Run {shortId(runId)}
          </Anchor>
        ),
      }}
    />
  );
}
