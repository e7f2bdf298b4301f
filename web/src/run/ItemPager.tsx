import { ActionIcon, Group, NumberInput, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import type { StepRecord } from '../../../src/api/runs.js';
import { LIMITS } from '../../../src/core/limits.js';
import { formatCount, sentence } from '../ui/format.js';
import { factsOf, loopFailure, type RunView } from './steps.js';

/** Unknown while the loop is under way. */
function lastIndex(loop: StepRecord): number | undefined {
  const count = factsOf(loop, 'loop').itemCount ?? factsOf(loop, 'loopUntil').iterations;
  return loopFailure(loop)?.item ?? (typeof count === 'number' ? count - 1 : undefined);
}

interface Props {
  view: RunView;
  loop: StepRecord;
  onChange: (index: number) => void;
}

/** Items count from 0, as `payload.index` and error messages do. */
export function ItemPager({ view, loop, onChange }: Props) {
  const index = view.itemOf(loop.node);
  const last = lastIndex(loop);
  const noun = view.nodes.get(loop.node)?.node.type === 'loopUntil' ? 'pass' : 'item';
  const subject = `${noun} of ${loop.node}`;

  if (last === -1 || loop.origin === 'inherited') {
    return (
      <Text size="xs" c="dimmed">
        {last === -1 ? 'The list was empty.' : 'Its steps are in the earlier run.'}
      </Text>
    );
  }
  return (
    <Group gap={4} wrap="nowrap">
      <Text size="sm" mr={4}>
        {sentence(noun)} of <b>{loop.node}</b>
      </Text>
      <ActionIcon
        variant="default"
        size={30}
        aria-label={`Previous ${subject}`}
        disabled={index === 0}
        onClick={() => onChange(index - 1)}
      >
        <IconChevronLeft size={14} />
      </ActionIcon>
      <NumberInput
        aria-label={`Current ${subject}`}
        size="xs"
        w={58}
        hideControls
        allowDecimal={false}
        clampBehavior="strict"
        min={0}
        max={last ?? LIMITS.loopItems}
        value={index}
        onChange={(value) => typeof value === 'number' && onChange(value)}
      />
      <ActionIcon
        variant="default"
        size={30}
        aria-label={`Next ${subject}`}
        disabled={index === last}
        onClick={() => onChange(index + 1)}
      >
        <IconChevronRight size={14} />
      </ActionIcon>
      {last !== undefined && (
        <Text size="xs" c="dimmed" ml={4}>
          0 to {formatCount(last)}
          {loop.status === 'failed' && ', where it stopped'}
        </Text>
      )}
    </Group>
  );
}
