import { useWindowEvent } from '@mantine/hooks';
import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { confirm } from './confirm.js';

interface Warning {
  message: string;
  /** Whether going to this path loses something. There is no path when the page itself is closed. */
  loses: (to?: string) => boolean;
  onLeave?: () => void;
}

export function useLeaveWarning({ message, loses, onLeave }: Warning): void {
  const blocker = useBlocker(({ nextLocation }) => loses(nextLocation.pathname));
  useWindowEvent('beforeunload', (event) => loses() && event.preventDefault());
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    void confirm({ title: 'Leave without saving?', message, action: 'Leave', danger: true }).then((leave) => {
      if (!leave) return blocker.reset();
      onLeave?.();
      blocker.proceed();
    });
  }, [blocker]);
}
