import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
} from '@codemirror/autocomplete';
import { EditorState, type Extension } from '@codemirror/state';
import {
  Decoration,
  type EditorView,
  keymap,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import { type Suggestion, suggest } from './completions.js';
import type { Sample } from './preview.js';

const tokens = new MatchDecorator({
  regexp: /\{\{.*?\}\}/g,
  decoration: Decoration.mark({ class: 'token' }),
});

export const markTokens = ViewPlugin.define(
  (view) => ({
    decorations: tokens.createDeco(view),
    update(update: ViewUpdate) {
      this.decorations = tokens.updateDeco(update, this.decorations);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

/** Refuses Enter. Pasted text keeps its lines. */
export const oneLine = EditorState.transactionFilter.of((change) =>
  change.newDoc.lines > change.startState.doc.lines &&
  !change.isUserEvent('input.paste') &&
  change.isUserEvent('input')
    ? []
    : change,
);

function completionOf({ bracketed, ...suggestion }: Suggestion, index: number): Completion {
  // Without a boost they would be sorted by name, and the nearest node should come first.
  const completion = { ...suggestion, boost: Math.max(-99, -index) };
  if (!bracketed) return completion;
  const apply = (view: EditorView, _: Completion, from: number, to: number) =>
    view.dispatch({
      changes: { from: from - 1, to, insert: bracketed },
      selection: { anchor: from - 1 + bracketed.length },
    });
  return { ...completion, apply };
}

export function completing(kind: 'template' | 'expression', sample: () => Sample): Extension {
  const source = ({ state, pos, explicit }: CompletionContext) => {
    const before = state.sliceDoc(0, pos);
    if (!explicit && !/([A-Za-z]\w*|\.|(\{\{|\|) ?)$/.test(before)) return null;
    const options = suggest(before, kind, sample()).map(completionOf);
    return { from: before.search(/\w*$/), options, validFor: /^\w*$/ };
  };
  return [
    autocompletion({ override: [source], icons: false }),
    keymap.of([{ key: 'Tab', run: acceptCompletion }]),
  ];
}
