import { Group, Text } from '@mantine/core';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import { valueAt } from '../../../src/core/path.js';
import { evidenceBase } from './model/layout.js';
import { sumsOf } from './model/sums.js';
import { moneyText } from './model/values.js';
import classes from './Review.module.css';
import { useDesk } from './use-desk.js';

export function Sums() {
  const { review, draft } = useDesk();
  const sums = sumsOf(valueAt(draft.data, evidenceBase(review)));
  if (sums.length === 0) return null;
  return (
    <div role="status" aria-label="Sums" className={classes.sums}>
      {sums.map(({ label, sum, against }) => {
        const off = against?.difference ?? 0;
        const Mark = off === 0 ? IconCheck : IconAlertTriangle;
        return (
          <Group key={label} gap={5} wrap="nowrap" c={off === 0 ? 'dimmed' : 'yellow'}>
            {against && (
              <Mark size={14} aria-hidden color={off === 0 ? 'var(--mantine-color-green-text)' : undefined} />
            )}
            <Text size="xs">
              {label}: <b>{moneyText(sum)}</b>
              {against &&
                (off === 0
                  ? `, equal to the ${against.label}`
                  : `, ${moneyText(Math.abs(off))} ${off > 0 ? 'over' : 'under'} the ${against.label}`)}
            </Text>
          </Group>
        );
      })}
    </div>
  );
}
