import { Button, Card, Skeleton, Stack } from '@mantine/core';
import { IconAlertTriangle, IconLock, IconZoomQuestion } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { messageOf, problemOf } from '../api/errors.js';
import { retryFailed } from '../api/queries.js';
import { Empty } from './Empty.js';

interface Props<Data> {
  query: { data: Data | undefined; error: unknown; refetch: () => unknown };
  /** In place of a list with no items. */
  empty?: ReactNode;
  loading?: ReactNode;
  children: (data: Data) => ReactNode;
}

/** What has loaded stays on show if a later refresh fails. */
export function QueryState<Data>({ query, empty, loading, children }: Props<Data>) {
  const { data, error } = query;
  if (data === undefined && error) return <ErrorState error={error} onRetry={query.refetch} />;
  if (data === undefined) return loading ?? <Loading />;
  return empty && Array.isArray(data) && data.length === 0 ? empty : children(data);
}

export function Loading() {
  return (
    <Card role="status" aria-label="Loading">
      <Stack>
        {['30%', '100%', '100%', '100%', '70%'].map((width, row) => (
          <Skeleton key={width + String(row)} h={20} w={width} />
        ))}
      </Stack>
    </Card>
  );
}

const REFUSALS = new Map([
  [403, { icon: IconLock, title: 'You may not see this' }],
  [404, { icon: IconZoomQuestion, title: 'Not found' }],
]);

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  const refusal = REFUSALS.get(problemOf(error)?.status ?? 0);
  const retry = onRetry && !refusal && (
    <Button variant="default" onClick={() => Promise.all([onRetry(), retryFailed()])}>
      Try again
    </Button>
  );
  return (
    <div role="alert">
      <Empty
        icon={refusal?.icon ?? IconAlertTriangle}
        color={refusal ? 'gray' : 'red'}
        title={refusal?.title ?? 'This could not be loaded'}
        action={retry}
      >
        {messageOf(error)}
      </Empty>
    </div>
  );
}
