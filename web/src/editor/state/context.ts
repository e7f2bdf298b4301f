import { shallowEqual } from '@mantine/hooks';
import { createContext, useContext, useMemo, useRef, useSyncExternalStore } from 'react';
import type { JsonObject } from '../../../../src/core/json.js';
import { sameJson } from '../../../../src/core/json.js';
import type { WorkflowFile } from '../../../../src/definition/file.js';
import { portsOf } from '../model/ports.js';
import type { Editor, EditorState } from './editor.js';

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  const editor = useContext(EditorContext);
  if (!editor) throw new Error('This part belongs inside the editor.');
  return editor;
}

/** `pick` must give a part of the state or a plain value, and never a new object. */
export function useEditorState<Part>(pick: (state: EditorState) => Part): Part {
  const editor = useEditor();
  return useSyncExternalStore(editor.subscribe, () => pick(editor.state));
}

export function useFile() {
  return useEditorState(({ history }) => history.present);
}

/** The file without its layout, so that moving a node draws nothing but the canvas. */
export function useBehaviour(): WorkflowFile {
  const last = useRef<WorkflowFile>(undefined);
  return useEditorState(({ history }) => {
    const { layout: _, ...file } = history.present;
    if (!last.current || !shallowEqual(last.current, file)) last.current = file;
    return last.current;
  });
}

export function useProblems() {
  return useEditorState(({ validation }) => validation.problems);
}

export function usePorts() {
  const file = useBehaviour();
  const reported = useEditorState(({ validation }) => validation.ports);
  return useMemo(() => portsOf(file, reported), [file, reported]);
}

/** The node that is selected alone. */
export function useSelected(): string | undefined {
  return useEditorState(({ selection }) => (selection.length === 1 ? selection[0] : undefined));
}

export function isUnsaved({ history, saved }: EditorState): boolean {
  return !sameJson(history.present as JsonObject, saved as JsonObject | undefined);
}
