import { notifications } from '@mantine/notifications';
import { messageOf } from '../api/errors.js';

export function notifyError(error: unknown): void {
  notifications.show({ color: 'red', message: messageOf(error), autoClose: 10_000 });
}

export function notifyDone(message: string): void {
  notifications.show({ color: 'green', message });
}
