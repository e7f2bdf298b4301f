import { Select, Text } from '@mantine/core';
import { IconUser } from '@tabler/icons-react';
import { reaches } from '../../../src/api/accounts.js';
import type { ReviewRecord } from '../../../src/api/reviews.js';
import { api } from '../api/client.js';
import { useAll } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { useCan, useSession } from '../shell/session.js';

/** Those who can work on reviews. `also` may be an address that a workflow gave, and that is no member's. */
export function useReviewers(also?: string | null) {
  const me = useSession().user?.email;
  const members = useAll('listMembers', undefined, { staleTime: 60_000 }).data ?? [];
  const people = members
    .filter(({ role }) => reaches(role, 'reviewer'))
    .map(({ email, name }) => ({ value: email, label: email === me ? `${name} (you)` : name }));
  return also && !people.some(({ value }) => value === also)
    ? [...people, { value: also, label: also }]
    : people;
}

interface Props {
  review: ReviewRecord;
  label: string;
  inTable?: boolean;
}

export function Assignee({ review: { id, assignee, status }, label, inTable }: Props) {
  const people = useReviewers(assignee);
  const assign = useAction(
    (to: string | null) => api.assignReview({ params: { id }, body: { assignee: to } }),
    {
      refresh: ['listReviews', 'getReview'],
    },
  );
  if (!useCan('reviewer') || status !== 'pending') {
    const name = people.find(({ value }) => value === assignee)?.label;
    return (
      <Text size="sm" c="dimmed" truncate>
        {name ? `Assigned to ${name}` : 'Unassigned'}
      </Text>
    );
  }
  return (
    <Select
      aria-label={label}
      placeholder="Unassigned"
      size="xs"
      w={inTable ? undefined : 180}
      leftSection={<IconUser size={14} aria-hidden />}
      data={people}
      value={assign.isPending ? assign.variables : assignee}
      onChange={(to) => assign.mutate(to)}
      comboboxProps={{ keepMounted: false }}
      clearable
    />
  );
}
