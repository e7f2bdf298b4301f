import { Radio, Stack } from '@mantine/core';
import type { KeyRole } from '../../../src/api/accounts.js';
import { sentence } from '../ui/format.js';

const MEANINGS: Record<KeyRole, string> = {
  trigger: 'Starts runs, and can do nothing else.',
  viewer: 'Looks at everything but sensitive data.',
  reviewer: 'Also corrects, approves and rejects documents.',
  member: 'Also builds and runs workflows, and edits stores.',
  admin: 'Also manages people, keys and connections.',
};

export function RolePicker({ roles, initial }: { roles: readonly KeyRole[]; initial: KeyRole }) {
  return (
    <Radio.Group label="Role" name="role" defaultValue={initial}>
      <Stack gap="xs" mt={6}>
        {roles.map((role) => (
          <Radio key={role} value={role} label={sentence(role)} description={MEANINGS[role]} />
        ))}
      </Stack>
    </Radio.Group>
  );
}
