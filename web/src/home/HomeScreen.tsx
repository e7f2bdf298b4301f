import { useApi } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { Overview } from './Overview.js';
import { Welcome } from './Welcome.js';

export default function HomeScreen() {
  const newest = useApi('listRuns', { query: { limit: 1 } });
  const canBuild = useCan('member');

  if (newest.data) return newest.data.items.length === 0 && canBuild ? <Welcome /> : <Overview />;
  return (
    <Page title="Home">
      <QueryState query={newest}>{() => null}</QueryState>
    </Page>
  );
}
