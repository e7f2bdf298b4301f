import { Anchor, Badge, Text } from '@mantine/core';
import { useState } from 'react';
import type { NodeType } from '../../../../src/api/workflows.js';

/** What a type of node does. All but the first sentence is folded away, to leave the room to the form. */
export function About({ type: { label, description, inDryRun, preview } }: { type: NodeType }) {
  const [opened, setOpened] = useState(false);
  const whole = inDryRun ? `${description} In a dry run: ${inDryRun}` : description;
  const [first] = whole.split(/(?<=\.) /);
  return (
    <Text size="xs" c="dimmed" component="div" mb="sm">
      <b>{label}.</b> {opened ? whole : first}{' '}
      {first !== whole && (
        <Anchor
          component="button"
          type="button"
          inherit
          aria-expanded={opened}
          onClick={() => setOpened(!opened)}
        >
          {opened ? 'Show less' : 'Show more'}
        </Anchor>
      )}{' '}
      {preview && (
        <Badge size="xs" color="violet">
          Preview
        </Badge>
      )}
    </Text>
  );
}
