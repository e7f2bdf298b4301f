import { Input } from '@mantine/core';
import { useState } from 'react';
import { type Json, sameJson } from '../../../../src/core/json.js';
import { parseJson } from '../../ui/json-text.js';
import { CodeInput } from '../expressions/CodeInput.js';

interface Props {
  label: string;
  value: Json | undefined;
  onChange: (value: Json | undefined) => void;
}

/** Text that does not parse stays here, and the value stays at what last did. */
export function JsonInput({ label, value, onChange }: Props) {
  const [draft, setDraft] = useState<{ text: string; value: Json | undefined; error?: string | undefined }>();
  const current = draft && sameJson(draft.value, value) ? draft : undefined;
  const change = (text: string) => {
    const parsed = text.trim() === '' ? { value: undefined, error: undefined } : parseJson(text);
    setDraft({ text, value: parsed.error ? value : parsed.value, error: parsed.error });
    if (!parsed.error) onChange(parsed.value);
  };
  return (
    <>
      <CodeInput
        label={label}
        language="json"
        multiline
        value={current?.text ?? JSON.stringify(value, null, 2) ?? ''}
        onChange={change}
        invalid={current?.error !== undefined}
      />
      {current?.error && (
        <Input.Error size="xs">{current.error} Until it is, the last valid value is kept.</Input.Error>
      )}
    </>
  );
}
