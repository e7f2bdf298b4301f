import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';

/** A row of labelled values. One that is null, undefined or false is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  const known = Object.entries(facts).filter(([, value]) => value != null && value !== false);
  return (
    <Group component="dl" m={0} style={{ columnGap: 28, rowGap: 8 }}>
      {known.map(([label, value]) => (
        <div key={label}>
          <Text component="dt" size="xs" c="dimmed">
            {label}
          </Text>
          <Text component="dd" size="sm" maw={320} truncate>
            {value}
          </Text>
        </div>
      ))}
    </Group>
  );
}
