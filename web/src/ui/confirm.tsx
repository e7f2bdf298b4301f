import { Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';

interface Question {
  title: string;
  /** It is drawn outside the router, so it cannot hold a `Link`. */
  message: ReactNode;
  /** The button's label, which says what will happen. */
  action: string;
  danger?: boolean;
}

export function confirm({ title, message, action, danger }: Question): Promise<boolean> {
  return new Promise((resolve) => {
    modals.openConfirmModal({
      title,
      children: (
        <Text component="div" size="sm">
          {message}
        </Text>
      ),
      labels: { confirm: action, cancel: 'Cancel' },
      confirmProps: { color: danger ? 'red' : undefined },
      onConfirm: () => resolve(true),
      onClose: () => resolve(false),
    });
  });
}
