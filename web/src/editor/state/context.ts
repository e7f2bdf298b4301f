import { createContext, useContext, useMemo, useSyncExternalStore } from 'react';
import type { JsonObject } from '../../../../src/core/json.js';
import { sameJson } from '../../../../src/core/json.js';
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

export function useProblems() {
  return useEditorState(({ validation }) => validation.problems);
}

export function usePorts() {
  const file = useFile();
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
