import { Button, Group, SegmentedControl, Select } from '@mantine/core';
import { IconChecks, IconPlayerPlay, IconSearch } from '@tabler/icons-react';
import { useNavigate } from 'react-router';
import { REVIEW_STATUSES } from '../../../src/api/reviews.js';
import { useAll, usePaged } from '../api/paging.js';
import { useAction } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { Empty } from '../ui/Empty.js';
import { sentence } from '../ui/format.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { useUrlState } from '../ui/url-state.js';
import { useReviewers } from './Assignee.js';
import { QueueTable } from './QueueTable.js';
import { useQueue } from './queue.js';

const STATUSES = REVIEW_STATUSES.map((value) => ({
  value,
  label: value === 'pending' ? 'To review' : sentence(value),
}));

export default function QueueScreen() {
  const { filter, findNext, addressOf } = useQueue();
  const query = usePaged('listReviews', { query: filter }, { limit: 25, poll: () => 5000 });
  const navigate = useNavigate();
  const isQueue = filter.status === 'pending';
  const start = useAction(async () => {
    const first = await findNext();
    if (!first) throw new Error('Each of these is assigned to someone else, or is not yours to decide.');
    await navigate(addressOf(first));
  });
  const canStart = useCan('reviewer') && isQueue && Boolean(query.data?.length);

  const empty =
    isQueue && !filter.assignee && !filter.workflow ? (
      <Empty icon={IconChecks} color="green" title="Nothing is waiting for review">
        When a workflow's Review step needs a person, the document shows up here.
      </Empty>
    ) : (
      <Empty icon={IconSearch} title="No review matches these filters" />
    );
  return (
    <Page
      title="Reviews"
      description={
        isQueue ? 'What your workflows need a person for, oldest first.' : 'Closed reviews, newest first.'
      }
      actions={
        canStart && (
          <Button
            leftSection={<IconPlayerPlay size={16} />}
            loading={start.isPending}
            onClick={() => start.mutate()}
          >
            Start reviewing
          </Button>
        )
      }
    >
      <Filters status={filter.status} />
      <QueryState query={query} empty={empty}>
        {(reviews) => <QueueTable reviews={reviews} addressOf={addressOf} />}
      </QueryState>
      <LoadMore query={query} />
    </Page>
  );
}

function Filters({ status }: { status: string }) {
  const [, setStatus] = useUrlState('status');
  const [workflow = null, setWorkflow] = useUrlState('workflow');
  const [assignee = null, setAssignee] = useUrlState('assignee');
  const workflows = useAll('listWorkflows').data ?? [];
  const people = useReviewers(assignee?.includes('@') ? assignee : null);
  return (
    <Group gap="xs">
      <SegmentedControl
        aria-label="Status"
        data={STATUSES}
        value={status}
        onChange={(chosen) => setStatus(chosen === 'pending' ? null : chosen)}
        bg="var(--mantine-color-gray-light)"
        mr="auto"
      />
      <Select
        aria-label="Assignee"
        placeholder="Anyone's"
        data={[{ value: 'me', label: 'Assigned to me' }, { value: 'none', label: 'Unassigned' }, ...people]}
        value={assignee}
        onChange={setAssignee}
        w={190}
        clearable
      />
      <Select
        aria-label="Workflow"
        placeholder="Any workflow"
        data={workflows.map(({ slug, name }) => ({ value: slug, label: name }))}
        value={workflow}
        onChange={setWorkflow}
        w={190}
        searchable
        clearable
      />
    </Group>
  );
}
