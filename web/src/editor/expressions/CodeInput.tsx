import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { EditorState } from '@codemirror/state';
import { EditorView, placeholder as showPlaceholder } from '@codemirror/view';
import { useComputedColorScheme } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import { minimalSetup, oneDark } from '@uiw/react-codemirror';
import { useMemo } from 'react';
import { useForm } from '../forms/form-context.js';
import { useEditor } from '../state/context.js';
import classes from './Code.module.css';
import { completing, markTokens, oneLine } from './extensions.js';
import type { Sample } from './preview.js';
import { useCodeView } from './use-code-view.js';

type Language = 'template' | 'expression' | 'json' | 'script';

interface Props {
  label: string;
  language: Language;
  value: string;
  onChange: (text: string) => void;
  multiline?: boolean;
  invalid?: boolean;
  placeholder?: string | undefined;
}

const PLACEHOLDERS = {
  template: 'Text, or {{ for data',
  expression: 'payload.total > 100',
  script: 'return payload;',
  json: '',
};

function extensionsFor(language: Language, sample: () => Sample) {
  if (language === 'script') return [javascript()];
  if (language === 'expression') return [completing(language, sample)];
  return [completing('template', sample), markTokens, language === 'json' ? json() : []];
}

export function CodeInput({ label, language, value, onChange, multiline, invalid, placeholder }: Props) {
  const { sample } = useForm();
  // A new function or extension would set the editor up again, and close its list of suggestions.
  const latestSample = useCallbackRef(() => sample);
  const { canEdit } = useEditor();
  const scheme = useComputedColorScheme();
  const extensions = useMemo(
    () => [
      minimalSetup({ drawSelection: false }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      EditorState.readOnly.of(!canEdit),
      showPlaceholder(placeholder ?? PLACEHOLDERS[language]),
      scheme === 'dark' ? oneDark : [],
      multiline ? [] : oneLine,
      extensionsFor(language, latestSample),
    ],
    [label, language, multiline, latestSample, canEdit, placeholder, scheme],
  );
  return (
    <div
      ref={useCodeView(value, onChange, extensions)}
      className={classes.code}
      data-language={language}
      data-invalid={invalid || undefined}
      data-multiline={multiline || undefined}
    />
  );
}
