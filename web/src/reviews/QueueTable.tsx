import { Badge, Group, Text } from '@mantine/core';
import type { ReviewRecord } from '../../../src/api/reviews.js';
import { DataTable } from '../ui/DataTable.js';
import { RowLink } from '../ui/RowLink.js';
import { Time } from '../ui/Time.js';
import { WorkflowName } from '../workflows/WorkflowName.js';
import { Assignee } from './Assignee.js';
import { causesOf, gistOf, messagesOf, titleOf } from './model/summary.js';

interface Props {
  reviews: ReviewRecord[];
  addressOf: (review: ReviewRecord) => string;
}

export function QueueTable({ reviews, addressOf }: Props) {
  const isQueue = reviews[0]?.status === 'pending';
  return (
    <DataTable
      label="Reviews"
      rows={reviews}
      rowKey={({ id }) => id}
      to={addressOf}
      columns={[
        {
          title: 'Review',
          cell: (review) => (
            <>
              <RowLink to={addressOf(review)}>{titleOf(review)}</RowLink>
              <Text size="xs" c="dimmed" lineClamp={2} style={{ whiteSpace: 'normal' }}>
                {gistOf(review)}
              </Text>
            </>
          ),
        },
        { title: 'Why', width: '22%', cell: (review) => <Causes review={review} /> },
        { title: 'Workflow', width: '15%', cell: (review) => <WorkflowName of={review} /> },
        isQueue && {
          title: 'Assignee',
          width: 190,
          cell: (review) => <Assignee review={review} label={`Assignee of ${titleOf(review)}`} inTable />,
        },
        !isQueue && {
          title: 'Decided by',
          width: 220,
          cell: ({ decision }) => (
            <>
              {decision?.by ?? 'Nobody'}
              <Text size="xs" c="dimmed" truncate>
                {decision?.note}
              </Text>
            </>
          ),
        },
        {
          title: isQueue ? 'Arrived' : 'Closed',
          width: 140,
          cell: ({ createdAt, closedAt, dueAt }) => (
            <>
              <Time value={closedAt ?? createdAt} />
              {isQueue && dueAt && (
                <Text size="xs" c="dimmed">
                  Due <Time value={dueAt} />
                </Text>
              )}
            </>
          ),
        },
      ]}
    />
  );
}

function Causes({ review }: { review: ReviewRecord }) {
  const isOpen = review.status === 'pending';
  return (
    <Group gap={4}>
      {messagesOf(review).map((message) => (
        <Text key={message} size="xs" w="100%" lineClamp={2} title={message} style={{ whiteSpace: 'normal' }}>
          {message}
        </Text>
      ))}
      {causesOf(review).map(({ text, color }) => (
        <Badge key={text} color={color}>
          {text}
        </Badge>
      ))}
      {review.draft !== null && <Badge color="indigo">Edited</Badge>}
      {isOpen && review.refusal && (
        <Badge color="gray" title={review.refusal}>
          For someone else
        </Badge>
      )}
    </Group>
  );
}
