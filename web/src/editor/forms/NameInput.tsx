import { TextInput, type TextInputProps } from '@mantine/core';
import { useState } from 'react';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string;
  /** Why a name cannot be taken, if it cannot. */
  faultOf?: (name: string) => string | undefined;
  onCommit: (name: string) => void;
  onDone?: () => void;
}

/** Takes effect on Enter or on leaving, since other things hang on a name and must not follow each keystroke. */
export function NameInput({ value, faultOf, onCommit, onDone, error, ...props }: Props) {
  const [draft, setDraft] = useState<string>();
  const name = draft?.trim() ?? value;
  const fault = name === value ? undefined : faultOf?.(name);
  const finish = (keep: boolean) => {
    setDraft(undefined);
    onDone?.();
    if (keep && !fault && name !== value) onCommit(name);
  };
  return (
    <TextInput
      spellCheck={false}
      autoComplete="off"
      {...props}
      value={draft ?? value}
      error={fault ?? error}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={() => finish(true)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== 'Escape') return;
        event.preventDefault();
        if (event.key === 'Escape' || !fault) finish(event.key === 'Enter');
      }}
    />
  );
}
