import { type HotkeyItem, useHotkeys, useWindowEvent } from '@mantine/hooks';
import { parseJson } from '../../ui/json-text.js';
import { asCopiedNodes } from '../model/clipboard.js';
import { indexOf } from '../model/graph.js';
import { redo, undo } from '../model/history.js';
import {
  askForNode,
  copiedText,
  duplicate,
  nextSpot,
  paste,
  remove,
  tidy,
  toggleDisabled,
} from './commands.js';
import { useEditor } from './context.js';

const HAS_ITS_OWN_KEYS = 'input, textarea, select, [contenteditable], [role=dialog], [role=menu]';

/** Leaves the event to a field, a menu or a dialog if it happened in one. */
export function unlessBusy<Given extends Event>(act: (event: Given) => void) {
  return (event: Given) => {
    if (!(event.target instanceof Element && event.target.closest(HAS_ITS_OWN_KEYS))) act(event);
  };
}

export function useShortcuts(): void {
  const editor = useEditor();
  const selected = () => editor.state.selection;
  const commands: Record<string, () => void> = {
    'mod+Z': () => editor.travel(undo),
    'mod+shift+Z': () => editor.travel(redo),
    'mod+Y': () => editor.travel(redo),
    'mod+A': () => editor.select([...indexOf(editor.file).keys()]),
    'mod+D': () => duplicate(editor, selected()),
    D: () => toggleDisabled(editor, selected()),
    P: () => selected().length === 1 && editor.set({ dialog: 'mock' }),
    F2: () => editor.set({ renaming: selected()[0] }),
    N: () => askForNode(editor, { ...nextSpot(editor) }),
    L: () => tidy(editor),
    Escape: () => editor.select([]),
  };
  const hotkeys = Object.entries(editor.canEdit ? commands : {}).map(([keys, command]): HotkeyItem => {
    const handler = unlessBusy((event) => {
      event.preventDefault();
      command();
    });
    return [keys, handler, { preventDefault: false }];
  });
  useHotkeys(hotkeys);

  const copy = unlessBusy((event: ClipboardEvent) => {
    if (selected().length === 0 || getSelection()?.toString()) return;
    event.preventDefault();
    event.clipboardData?.setData('text/plain', copiedText(editor, selected()));
    if (event.type === 'cut') remove(editor, selected());
  });
  useWindowEvent('copy', copy);
  useWindowEvent('cut', copy);
  useWindowEvent(
    'paste',
    unlessBusy((event: ClipboardEvent) => {
      const copied = asCopiedNodes(parseJson(event.clipboardData?.getData('text/plain') ?? '').value);
      if (copied) paste(editor, copied);
    }),
  );
}
