import { Group, Loader, Text, ThemeIcon } from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { IconUpload } from '@tabler/icons-react';

interface Props {
  title: string;
  hint: string;
  multiple?: boolean;
  loading?: boolean;
  disabled?: boolean;
  tall?: boolean;
  onFiles: (files: File[]) => void;
}

/** It takes any file: the server tells types by their bytes, and says what it cannot read. */
export function FileDrop({ title, hint, multiple = false, loading, disabled, tall, onFiles }: Props) {
  return (
    <Dropzone
      onDrop={onFiles}
      multiple={multiple}
      disabled={disabled || loading}
      aria-busy={loading}
      inputProps={{ 'aria-label': title }}
    >
      <Group justify="center" mih={tall ? 160 : 48} wrap="nowrap" style={{ pointerEvents: 'none' }}>
        <ThemeIcon variant="light" color={disabled ? 'gray' : undefined} size={tall ? 56 : 40} radius="xl">
          {loading ? <Loader size={20} /> : <IconUpload size={tall ? 26 : 20} aria-hidden />}
        </ThemeIcon>
        <div>
          <Text
            fw={600}
            c={disabled ? 'dimmed' : undefined}
            size={tall ? 'lg' : 'sm'}
            style={{ overflowWrap: 'anywhere' }}
          >
            {title}
          </Text>
          <Text size="sm" c="dimmed">
            {hint}
          </Text>
        </div>
      </Group>
    </Dropzone>
  );
}
