import { ActionIcon, Anchor, Badge, Box, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconArrowLeft } from '@tabler/icons-react';
import { useEffect } from 'react';
import { Link, useParams } from 'react-router';
import type { ReviewRecord } from '../../../src/api/reviews.js';
import { useApi } from '../api/queries.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { WorkflowName } from '../workflows/WorkflowName.js';
import { Assignee } from './Assignee.js';
import { Decision } from './Decision.js';
import { Documents, documentsOf } from './Documents.js';
import { Fields } from './Fields.js';
import { firstToCheck } from './model/form.js';
import { mayDecide } from './model/slot.js';
import { titleOf } from './model/summary.js';
import { useQueue } from './queue.js';
import { Reasons } from './Reasons.js';
import classes from './Review.module.css';
import { Shortcuts } from './Shortcuts.js';
import { Standing } from './Standing.js';
import { Sums } from './Sums.js';
import { DeskContext, useDeskState } from './use-desk.js';

/** How soon a colleague's decision shows. */
const POLL_MS = 5000;

export default function ReviewScreen() {
  const { id = '' } = useParams();
  const { address } = useQueue();
  const query = useApi('getReview', { params: { id } }, { refetchInterval: POLL_MS });
  if (query.data) return <Review key={id} review={query.data} />;
  return (
    <Page title="Review" back={{ to: address, label: 'Reviews' }} wide>
      <QueryState query={query}>{() => null}</QueryState>
    </Page>
  );
}

function Review({ review }: { review: ReviewRecord }) {
  const desk = useDeskState(review);
  const hasPages = documentsOf(review).length > 0;
  useDocumentTitle(`Review of ${titleOf(review)} · Sheaf`);
  useEffect(() => {
    if (mayDecide(review)) desk.goTo(firstToCheck(desk.form)?.id);
  }, []);

  return (
    <DeskContext value={desk}>
      <div className={classes.screen}>
        <Header review={review} />
        <div className={classes.desk} data-alone={!hasPages || undefined}>
          {hasPages && <Documents />}
          <div className={classes.panel}>
            <div className={classes.form}>
              <Standing />
              <Reasons />
              <Fields />
            </div>
            <Sums />
            <Decision />
          </div>
        </div>
      </div>
    </DeskContext>
  );
}

function Header({ review }: { review: ReviewRecord }) {
  const { status, runId, createdAt, dueAt, sensitive } = review;
  const isPending = status === 'pending';
  return (
    <Group className={classes.header} gap="xs">
      <ActionIcon
        component={Link}
        to={useQueue().address}
        variant="subtle"
        color="gray"
        size="lg"
        aria-label="Back to the queue"
      >
        <IconArrowLeft size={18} />
      </ActionIcon>
      <Box flex="1 1 200px" miw={0}>
        <Group gap="xs" wrap="nowrap">
          <Title order={1} fz="md" lineClamp={1}>
            {titleOf(review)}
          </Title>
          {!isPending && <StatusBadge status={status} />}
          {sensitive && (
            <Badge color="grape" miw="max-content">
              Sensitive
            </Badge>
          )}
        </Group>
        <Text size="xs" c="dimmed" truncate>
          <WorkflowName of={review} /> · arrived <Time value={createdAt} />
          {isPending && dueAt && (
            <>
              {' '}
              · due <Time value={dueAt} />
            </>
          )}{' '}
          ·{' '}
          <Anchor component={Link} to={`/runs/${runId}`} inherit>
            Open the run
          </Anchor>
        </Text>
      </Box>
      {isPending && <Assignee review={review} label="Assignee" />}
      <Shortcuts />
    </Group>
  );
}
