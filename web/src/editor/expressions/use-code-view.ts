import { Compartment, type Extension, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useCallbackRef } from '@mantine/hooks';
import { useLayoutEffect, useRef, useState } from 'react';

/**
 * Puts a CodeMirror editor in the element that gets the ref. A new `value` shows at once. The library's React
 * component holds one back after typing, which leaves a removed row's text in the row that took its place.
 */
export function useCodeView(value: string, onChange: (text: string) => void, extensions: Extension) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const [settings] = useState(() => new Compartment());
  const change = useCallbackRef(onChange);

  useLayoutEffect(() => {
    const report = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((each) => each.annotation(Transaction.remote)))
        change(state.doc.toString());
    });
    const made = new EditorView({
      parent: parent.current ?? undefined,
      extensions: [report, settings.of([])],
    });
    view.current = made;
    return () => made.destroy();
  }, [change, settings]);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: settings.reconfigure(extensions) });
  }, [extensions, settings]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (!doc || doc.toString() === value) return;
    view.current?.dispatch({
      changes: { from: 0, to: doc.length, insert: value },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  return parent;
}
