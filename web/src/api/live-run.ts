import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect } from 'react';
import { urlOf } from '../../../src/api/client.js';
import { hasEnded, type RunRecord } from '../../../src/api/runs.js';
import { queryClient, queryOf, refresh, useApi } from './queries.js';

/** A run's record, kept up to date until the run ends. */
export function useLiveRun(id: string | undefined) {
  const query = useApi('getRun', { params: { id: id ?? '' } }, { enabled: id !== undefined });
  // A browser allows six connections to a host, so tabs that nobody looks at must not hold one each.
  const visible = useDocumentVisibility() === 'visible';
  const following = visible && query.data !== undefined && !hasEnded(query.data);

  useEffect(() => {
    if (!id || !following) return;
    const events = new EventSource(urlOf('watchRun', { params: { id } }));
    events.addEventListener('run', ({ data }) => {
      const run: RunRecord = JSON.parse(data);
      queryClient.setQueryData(queryOf('getRun', { params: { id } }).queryKey, run);
      if (hasEnded(run) || run.status === 'waiting') {
        void refresh('listRuns', 'listReviews', 'listItemSteps', 'listDownloads', 'getUsage');
      }
    });
    return () => events.close();
  }, [id, following]);

  return query;
}
