import { usePaged } from '../api/paging.js';
import { LoadMore } from '../ui/LoadMore.js';
import { Section } from '../ui/Section.js';
import { RunTable } from './RunTable.js';
import { pollingInterval } from './run-facts.js';

interface Props {
  title: string;
  filter: { parentId?: string; retryOf?: string; documentId?: string };
  /** More of them may start at any moment. */
  growing?: boolean;
}

/** Shows nothing if there are none. */
export function RelatedRuns({ title, filter, growing }: Props) {
  const query = usePaged(
    'listRuns',
    { query: filter },
    { limit: 20, poll: (runs) => (growing ? 3000 : pollingInterval(runs.map(({ status }) => status))) },
  );
  if (!query.data?.length) return null;
  return (
    <Section title={title}>
      <RunTable label={title} runs={query.data} />
      <LoadMore query={query} />
    </Section>
  );
}
