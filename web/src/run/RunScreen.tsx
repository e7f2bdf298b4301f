import { Card, SegmentedControl, Stack } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import { useParams } from 'react-router';
import type { RunRecord } from '../../../src/api/runs.js';
import type { WorkflowDetail } from '../../../src/api/workflows.js';
import type { WorkflowFile } from '../../../src/definition/file.js';
import { useLiveRun } from '../api/live-run.js';
import { useApi } from '../api/queries.js';
import { RunGraph } from '../editor/canvas/RunGraph.js';
import { RunMarks } from '../runs/RunMarks.js';
import { runTitle } from '../runs/run-facts.js';
import { Page } from '../ui/Page.js';
import { QueryState } from '../ui/QueryState.js';
import { StatusBadge } from '../ui/StatusBadge.js';
import { useUrlState } from '../ui/url-state.js';
import classes from './Run.module.css';
import { RunActions } from './RunActions.js';
import { RunFacts, RunNotices } from './RunFacts.js';
import { RunResults } from './RunResults.js';
import { useRunView } from './run-view.js';
import { StepDetail } from './StepDetail.js';
import { StepList } from './StepList.js';
import { stepOfInterest } from './steps.js';
import { UnroutedPages } from './UnroutedPages.js';

const LAYOUTS = ['Graph', 'List'];
const BACK = { to: '/runs', label: 'Runs' };

export default function RunScreen() {
  const { id = '' } = useParams();
  const run = useLiveRun(id);
  const workflow = useApi('getRunWorkflow', { params: { id } });

  if (run.data && workflow.data) return <Run key={id} run={run.data} workflow={workflow.data} />;
  return (
    <Page title="Run" back={BACK} wide>
      <QueryState<unknown> query={run.data ? workflow : run}>{() => null}</QueryState>
    </Page>
  );
}

function Run({ run, workflow }: { run: RunRecord; workflow: WorkflowDetail }) {
  const file = workflow.file as unknown as WorkflowFile;
  const { view, steps, chooseItem } = useRunView(run, file);
  const [name = stepOfInterest(run) ?? run.trigger, select] = useUrlState('step');
  const [layout, setLayout] = useLocalStorage({
    key: 'sheaf:run-layout',
    defaultValue: 'Graph',
    getInitialValueInEffect: false,
  });
  const selected = view.nodes.get(name);

  const badges = (
    <>
      <StatusBadge status={run.status} size="lg" />
      <RunMarks run={run} />
    </>
  );
  return (
    <Page
      title={runTitle(run)}
      back={BACK}
      badges={badges}
      actions={<RunActions view={view} workflow={workflow} />}
      wide
    >
      <RunFacts run={run} workflow={workflow} />
      <RunNotices run={run} />
      <UnroutedPages run={run} />
      <div className={classes.steps}>
        <Card p={0} className={classes.map}>
          <SegmentedControl
            aria-label="Show the steps as"
            data={LAYOUTS}
            value={layout}
            onChange={setLayout}
            size="xs"
            m={8}
            flex="none"
          />
          <div className={classes.drawing}>
            {layout === 'Graph' ? (
              <RunGraph file={file} steps={steps} ports={workflow.ports} selected={name} onSelect={select} />
            ) : (
              <StepList view={view} selected={name} onSelect={select} />
            )}
          </div>
        </Card>
        <Stack miw={0}>
          {selected && (
            <StepDetail key={name} view={view} placed={selected} workflow={workflow} onItem={chooseItem} />
          )}
          <RunResults run={run} />
        </Stack>
      </div>
    </Page>
  );
}
