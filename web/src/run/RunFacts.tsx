import { Alert, Anchor, Button, Group } from '@mantine/core';
import { IconAlertCircle, IconHourglass } from '@tabler/icons-react';
import { Link } from 'react-router';
import type { RunRecord } from '../../../src/api/runs.js';
import type { WorkflowDetail } from '../../../src/api/workflows.js';
import { useApi } from '../api/queries.js';
import { durationOf, shortId } from '../runs/run-facts.js';
import { Facts } from '../ui/Facts.js';
import { Time } from '../ui/Time.js';
import { useWorkflow } from '../workflows/WorkflowName.js';

function link(to: string, text: string) {
  return (
    <Anchor component={Link} to={to} inherit>
      {text}
    </Anchor>
  );
}

export function RunFacts({ run, workflow }: { run: RunRecord; workflow: WorkflowDetail }) {
  const { document, retryOf, parentId } = run;
  const isDeleted = useWorkflow(run.workflowId) === null;
  return (
    <Facts
      facts={{
        Workflow: isDeleted
          ? `${workflow.name} (deleted)`
          : link(`/workflows/${workflow.slug}`, workflow.name),
        Version: run.version,
        Document: document && link(`/documents/${document.id}`, document.name),
        Started: <Time value={run.createdAt} absolute />,
        Took: durationOf(run),
        Credits: run.credits,
        'Retry of': retryOf && link(`/runs/${retryOf}`, `Run ${shortId(retryOf)}`),
        'Started by': parentId && link(`/runs/${parentId}`, `Run ${shortId(parentId)}`),
      }}
    />
  );
}

export function RunNotices({ run: { id, error, status, steps } }: { run: RunRecord }) {
  const waiting = status === 'waiting';
  const reviews = useApi('listReviews', { query: { runId: id, status: 'pending' } }, { enabled: waiting });
  const review = waiting ? reviews.data?.items[0] : undefined;

  if (error) {
    return (
      <Alert
        color="red"
        py="xs"
        icon={<IconAlertCircle />}
        title={error.node ? `Failed at "${error.node}"` : 'Failed'}
      >
        {error.message}
      </Alert>
    );
  }
  if (review)
    return <Wait awaited="a person to review it" to={`/reviews/${review.id}`} label="Open the review" />;
  const gathers = waiting && steps.some((step) => step.status === 'waiting' && step.metadata.correlate);
  return (
    gathers && <Wait awaited="the documents that belong with it" to="/waiting" label="See what has arrived" />
  );
}

function Wait({ awaited, to, label }: { awaited: string; to: string; label: string }) {
  return (
    <Alert color="yellow" py="xs" icon={<IconHourglass />}>
      <Group justify="space-between">
        This run is waiting for {awaited}.
        <Button component={Link} to={to} size="compact-sm" variant="default">
          {label}
        </Button>
      </Group>
    </Alert>
  );
}
