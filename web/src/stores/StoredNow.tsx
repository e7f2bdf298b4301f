import { Stack, Text } from '@mantine/core';
import type { Json } from '../../../src/core/json.js';
import { problemOf } from '../api/errors.js';
import { JsonView } from '../ui/JsonView.js';

export const SAVE_OVER = 'Save mine instead';

export const isConflict = (error: unknown) => problemOf(error)?.code === 'version_conflict';

/** What came in between, shown beside what was typed so that the person can choose. */
export function StoredNow({ value }: { value: Json }) {
  return (
    <Stack gap={4} component="section" aria-label="Stored now">
      <Text size="sm" fw={600}>
        Stored now
      </Text>
      <JsonView value={value} depth={2} maxHeight={200} />
    </Stack>
  );
}
