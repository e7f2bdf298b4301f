import { javascript } from '@codemirror/lang-javascript';
import { json } from '@codemirror/lang-json';
import { useComputedColorScheme } from '@mantine/core';
import { useCallbackRef } from '@mantine/hooks';
import CodeMirror, { EditorView, minimalSetup } from '@uiw/react-codemirror';
import { useMemo } from 'react';
import { useForm } from '../forms/form-context.js';
import { useEditor } from '../state/context.js';
import classes from './Code.module.css';
import { completing, markTokens, oneLine } from './extensions.js';
import type { Sample } from './preview.js';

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

function extensionsFor(language: Language, sample: () => Sample) {
  if (language === 'script') return [javascript()];
  if (language === 'expression') return [completing(language, sample)];
  return [completing('template', sample), markTokens, language === 'json' ? json() : []];
}

export function CodeInput({ label, language, value, onChange, multiline, invalid, placeholder }: Props) {
  const { sample } = useForm();
  // A new function or extension would set the editor up again, and close its list of suggestions.
  const latestSample = useCallbackRef(() => sample);
  const change = useCallbackRef((text: string) => onChange(text));
  const extensions = useMemo(
    () => [
      minimalSetup({ drawSelection: false }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      multiline ? [] : oneLine,
      extensionsFor(language, latestSample),
    ],
    [label, language, multiline, latestSample],
  );
  return (
    <CodeMirror
      className={classes.code}
      data-invalid={invalid || undefined}
      value={value}
      onChange={change}
      extensions={extensions}
      placeholder={placeholder}
      readOnly={!useEditor().canEdit}
      theme={useComputedColorScheme()}
      basicSetup={false}
      indentWithTab={false}
      minHeight={multiline ? '84px' : undefined}
      maxHeight="360px"
    />
  );
}
