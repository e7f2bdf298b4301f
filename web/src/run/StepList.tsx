import { Box, Loader, Text, UnstyledButton } from '@mantine/core';
import {
  IconCircleCheckFilled,
  IconCircleDashed,
  IconCircleMinus,
  IconCircleXFilled,
  IconClock,
} from '@tabler/icons-react';
import type { StepRecord } from '../../../src/api/runs.js';
import { durationOf } from '../runs/run-facts.js';
import { statusColor } from '../ui/StatusBadge.js';
import classes from './Run.module.css';
import type { RunView } from './steps.js';

interface Props {
  view: RunView;
  selected: string;
  onSelect: (name: string) => void;
}

const ICONS = {
  completed: IconCircleCheckFilled,
  failed: IconCircleXFilled,
  waiting: IconClock,
  skipped: IconCircleMinus,
  cancelled: IconCircleMinus,
};

export function StepList(props: Props) {
  return (
    <Box component="section" aria-label="Steps" p={6}>
      <Level {...props} />
    </Box>
  );
}

function Level({ loop, ...props }: Props & { loop?: string }) {
  const { view, selected, onSelect } = props;
  const nodes = [...view.nodes.values()].filter(({ loops }) => loops.at(-1) === loop);
  return nodes.map(({ name, node }) => {
    const step = view.steps.get(name);
    const ran = step && step.status !== 'skipped';
    return (
      <div key={name}>
        <UnstyledButton
          className={classes.step}
          aria-current={name === selected}
          onClick={() => onSelect(name)}
        >
          <StatusIcon status={step?.status} />
          <Text span size="sm" flex={1} c={ran ? undefined : 'dimmed'} truncate>
            {name}
          </Text>
          <Text span size="xs" c="dimmed">
            {ran && (step.origin === 'inherited' ? 'reused' : durationOf(step))}
          </Text>
        </UnstyledButton>
        {node.body && step && (
          <div className={classes.body}>
            <Level {...props} loop={name} />
          </div>
        )}
      </div>
    );
  });
}

function StatusIcon({ status }: { status: StepRecord['status'] | undefined }) {
  if (status === 'running') return <Loader size={16} role="img" aria-label="running" />;
  const Icon = status ? ICONS[status] : IconCircleDashed;
  const color = `var(--mantine-color-${statusColor(status ?? '')}-text)`;
  return <Icon size={16} color={color} role="img" aria-label={status ?? 'not reached'} />;
}
