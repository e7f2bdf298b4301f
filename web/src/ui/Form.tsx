import { Alert, Button, Group, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { messageOf } from '../api/errors.js';

interface Props {
  /** The button's label. */
  submit: string;
  action: { isPending: boolean; error: unknown };
  /** `field` gives what was entered in the control with that `name`. */
  onSubmit: (field: (name: string) => string) => void;
  /** In a dialog, which also puts the buttons on the right. */
  onCancel?: () => void;
  disabled?: boolean;
  children?: ReactNode;
}

export function Form({ submit, action, onSubmit, onCancel, disabled, children }: Props) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const entered = new FormData(event.currentTarget);
        onSubmit((name) => String(entered.get(name) ?? ''));
      }}
    >
      <Stack>
        {children}
        {action.error != null && (
          <Alert color="red" py="xs" style={{ whiteSpace: 'pre-line' }}>
            {messageOf(action.error)}
          </Alert>
        )}
        <Group gap="xs" justify={onCancel ? 'flex-end' : 'flex-start'}>
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
          )}
          <Button type="submit" loading={action.isPending} disabled={disabled}>
            {submit}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
