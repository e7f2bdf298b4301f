import { json } from '@codemirror/lang-json';
import { Input, useComputedColorScheme } from '@mantine/core';
import CodeMirror, { EditorView } from '@uiw/react-codemirror';
import { useMemo } from 'react';
import classes from './Json.module.css';
import { parseJson } from './json-text.js';

interface Props {
  label: string;
  /** Text, so that what is half typed is not lost. */
  value: string;
  onChange: (text: string) => void;
  error?: string | undefined;
  minHeight?: number | string;
  maxHeight?: number | string;
}

const SETUP = { foldGutter: false, highlightActiveLine: false, highlightActiveLineGutter: false };
const length = (size: number | string) => (typeof size === 'number' ? `${size}px` : size);

export function JsonEditor({ label, value, onChange, error, minHeight = 120, maxHeight = 420 }: Props) {
  const scheme = useComputedColorScheme();
  const syntaxError = useMemo(() => (value.trim() === '' ? undefined : parseJson(value).error), [value]);
  const extensions = useMemo(
    () => [
      json(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ],
    [label],
  );

  return (
    <Input.Wrapper label={label} labelElement="div" error={syntaxError ?? error}>
      <CodeMirror
        className={classes.editor}
        value={value}
        onChange={onChange}
        theme={scheme}
        extensions={extensions}
        basicSetup={SETUP}
        indentWithTab={false}
        minHeight={length(minHeight)}
        maxHeight={length(maxHeight)}
      />
    </Input.Wrapper>
  );
}
