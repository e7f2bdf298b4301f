import { useQueries } from '@tanstack/react-query';
import type { RunRecord, StepRecord } from '../../../src/api/runs.js';
import { queryOf, useApi } from '../api/queries.js';
import { isExtraction } from './fields.js';

const RUNS_SEARCHED = 5;

// A workflow that reads twice does so first to learn what kind of document it has.
const extractionIn = (run: RunRecord | undefined) => run?.steps.findLast(isExtraction);

/** What was last read from a document. Its latest run may only have posted what an earlier one read. */
export function useExtraction(documentId: string, latest: RunRecord | undefined): StepRecord | undefined {
  const own = extractionIn(latest);
  const enabled = latest !== undefined && !own;
  const query = { documentId, dryRun: false, limit: RUNS_SEARCHED };
  const listed = useApi('listRuns', { query }, { enabled }).data?.items ?? [];
  const earlier = useQueries({
    queries: listed
      .filter(({ id }) => id !== latest?.id)
      .map(({ id }) => queryOf('getRun', { params: { id } })),
  });
  return own ?? earlier.map(({ data }) => extractionIn(data)).find((step) => step && !step.origin);
}
