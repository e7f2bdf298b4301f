import { TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { useState } from 'react';

interface Props {
  label: string;
  value: string | undefined;
  /** Called once typing pauses. */
  onChange: (text: string) => void;
}

export function SearchInput({ label, value = '', onChange }: Props) {
  const [typed, setTyped] = useState<string>();
  const report = useDebouncedCallback(onChange, 250);
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<IconSearch size={16} aria-hidden />}
      w={260}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        report(target.value);
      }}
      onBlur={() => {
        report.flush();
        setTyped(undefined);
      }}
    />
  );
}
