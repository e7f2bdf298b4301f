import { useEffect, useRef } from 'react';
import { useSession } from '../../shell/session.js';
import { notifyDone } from '../../ui/notify.js';
import { useLeaveWarning } from '../../ui/use-leave-warning.js';
import { addressOf } from './address.js';
import { isUnsaved, useEditor } from './context.js';
import type { EditorState } from './editor.js';

/** What was on the canvas when it closed without a question: the session ended, or another tab switched workspace. */
const interrupted = new Map<string, EditorState>();

/** Unsaved changes are lost only when the user says so. */
export function useUnsaved(): void {
  const editor = useEditor();
  const { user, workspace } = useSession();
  const owner = `${user?.email} ${workspace.id}`;
  const givenUp = useRef(false);
  useLeaveWarning({
    message: 'Your changes to this workflow will be lost.',
    loses: (to) => isUnsaved(editor.state) && to !== addressOf(editor),
    onLeave: () => {
      givenUp.current = true;
    },
  });

  useEffect(() => {
    const key = () => `${owner} ${addressOf(editor)}`;
    const earlier = interrupted.get(key());
    if (earlier) {
      interrupted.delete(key());
      editor.edit(() => earlier.history.present);
      // They rest on the version that was open then, so a save still notices a newer one.
      editor.set({ workflow: earlier.workflow, saved: earlier.saved, reveal: { nodes: [] } });
      notifyDone('Your unsaved changes are back.');
    }
    return () => {
      if (isUnsaved(editor.state) && !givenUp.current) interrupted.set(key(), editor.state);
    };
  }, [editor, owner]);
}
