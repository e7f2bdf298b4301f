import { useWindowEvent } from '@mantine/hooks';
import { useEffect } from 'react';
import { useBlocker } from 'react-router';
import { confirm } from '../../ui/confirm.js';
import { isUnsaved, useEditor } from './context.js';
import type { Editor } from './editor.js';

/** Stands in the address of a workflow that is not saved yet. No slug has a tilde. */
export const DRAFT = '~draft';

export function addressOf({ state: { workflow } }: Editor): string {
  return workflow?.slug ?? DRAFT;
}

export function useLeaveWarning(): void {
  const editor = useEditor();
  const blocker = useBlocker(
    ({ nextLocation }) =>
      isUnsaved(editor.state) && nextLocation.pathname !== `/workflows/${addressOf(editor)}`,
  );
  useWindowEvent('beforeunload', (event) => isUnsaved(editor.state) && event.preventDefault());
  useEffect(() => {
    if (blocker.state !== 'blocked') return;
    void confirm({
      title: 'Leave without saving?',
      message: 'Your changes to this workflow will be lost.',
      action: 'Leave',
      danger: true,
    }).then((leave) => (leave ? blocker.proceed() : blocker.reset()));
  }, [blocker]);
}
