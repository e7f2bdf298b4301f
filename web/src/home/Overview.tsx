import { Button, Card, SegmentedControl, SimpleGrid, Skeleton } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { lazy, Suspense } from 'react';
import { Link } from 'react-router';
import { useApi } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { Section } from '../ui/Section.js';
import { useUrlState } from '../ui/url-state.js';
import { BusiestWorkflows, LatestFailures } from './Lists.js';
import { Tiles } from './Tiles.js';

const VolumeChart = lazy(() => import('./VolumeChart.js'));
const PERIODS = ['7', '30', '90'].map((value) => ({ value, label: `${value} days` }));

export function Overview() {
  const [days = '30', setDays] = useUrlState('days');
  const query = useApi(
    'getUsage',
    { query: { days: Number(days) } },
    { keepPrevious: true, refetchInterval: 30_000 },
  );
  const canUpload = useCan('member');

  const actions = (
    <>
      <SegmentedControl aria-label="Period" data={PERIODS} value={days} onChange={setDays} />
      {canUpload && (
        <Button component={Link} to="/documents" leftSection={<IconUpload size={16} />}>
          Add documents
        </Button>
      )}
    </>
  );
  return (
    <Page title="Home" description="What came in, what failed, and what needs a person." actions={actions}>
      <QueryState query={query}>
        {(usage) => (
          <>
            <Tiles usage={usage} />
            <Card>
              <Section title="Runs each day">
                <Suspense fallback={<Skeleton h={220} aria-busy />}>
                  <VolumeChart days={usage.days} />
                </Suspense>
              </Section>
            </Card>
            <SimpleGrid cols={{ base: 1, lg: 2 }}>
              <BusiestWorkflows workflows={usage.workflows} />
              <LatestFailures />
            </SimpleGrid>
          </>
        )}
      </QueryState>
    </Page>
  );
}
