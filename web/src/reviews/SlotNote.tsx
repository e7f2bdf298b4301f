import { Anchor, Button, Group, Text } from '@mantine/core';
import type { Slot } from './model/slot.js';
import { meaningText, textOf } from './model/values.js';
import { faultShown, noteIdOf } from './SlotInput.js';
import { type Desk, useDesk } from './use-desk.js';

export const hasNote = (slot: Slot, desk: Desk) =>
  slot.doubts.length > 0 || (slot.changed && slot.original !== null) || faultShown(slot, desk) !== undefined;

/** What there is to say about a value. `prefix` names the column, where the note stands under a whole row. */
export function SlotNote({ slot, prefix = '' }: { slot: Slot; prefix?: string }) {
  const desk = useDesk();
  const { path, original, options, changed, doubts, meanings } = slot;
  const fault = faultShown(slot, desk);
  if (!hasNote(slot, desk)) return null;
  const before = options?.find(({ value }) => value === original)?.label ?? textOf(original, path);
  return (
    <div id={noteIdOf(slot)} style={{ overflowWrap: 'anywhere' }}>
      {fault && (
        <Group gap={6} mt={3}>
          <Text size="xs" c="red">
            {prefix}
            {fault}
          </Text>
          {meanings?.map((meaning) => (
            <Button
              key={String(meaning)}
              size="compact-xs"
              variant="light"
              onClick={() => desk.set(path, meaning)}
            >
              {meaningText(meaning)}
            </Button>
          ))}
        </Group>
      )}
      {doubts.map((doubt) => (
        <Text key={doubt} size="xs" mt={3} c={changed ? 'dimmed' : 'yellow'}>
          {prefix}
          {doubt}
        </Text>
      ))}
      {changed && original !== null && (
        <Text size="xs" mt={3} c="dimmed">
          {prefix}Was {before || 'empty'}.{' '}
          <Anchor
            component="button"
            type="button"
            inherit
            aria-label={`Undo ${slot.label}`}
            onClick={() => desk.set(path, original)}
          >
            Undo
          </Anchor>
        </Text>
      )}
    </div>
  );
}
