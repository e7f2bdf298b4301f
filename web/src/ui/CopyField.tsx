import { ActionIcon, CopyButton, TextInput } from '@mantine/core';
import { IconCheck, IconCopy } from '@tabler/icons-react';

interface Props {
  label: string;
  value: string;
  description?: string;
  masked?: boolean;
}

export function CopyField({ label, value, description, masked }: Props) {
  // Browsers withhold the clipboard from a page that is not served over HTTPS. Focus selects the text there too.
  const button = navigator.clipboard && (
    <CopyButton value={value}>
      {({ copied, copy }) => (
        <ActionIcon variant="subtle" color={copied ? 'green' : 'gray'} aria-label="Copy" onClick={copy}>
          {copied ? <IconCheck size={16} /> : <IconCopy size={16} />}
        </ActionIcon>
      )}
    </CopyButton>
  );
  return (
    <TextInput
      label={label}
      description={description}
      value={value}
      type={masked ? 'password' : 'text'}
      readOnly
      rightSection={button}
      onFocus={(event) => event.target.select()}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)', fontSize: 12 } }}
    />
  );
}
