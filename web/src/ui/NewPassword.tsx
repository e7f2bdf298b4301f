import { PasswordInput } from '@mantine/core';
import { SHORTEST_PASSWORD } from '../../../src/api/accounts.js';

export function NewPassword({ label = 'Password' }: { label?: string }) {
  return (
    <PasswordInput
      label={label}
      description={`At least ${SHORTEST_PASSWORD} characters.`}
      name="password"
      autoComplete="new-password"
      minLength={SHORTEST_PASSWORD}
      required
      withAsterisk={false}
    />
  );
}
