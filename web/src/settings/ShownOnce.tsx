import { Button, Stack, Text } from '@mantine/core';
import { CopyField } from '../ui/CopyField.js';

interface Props {
  label: string;
  value: string;
  advice: string;
  onClose: () => void;
}

export function ShownOnce({ label, value, advice, onClose }: Props) {
  return (
    <Stack>
      <Text size="sm">{advice} Copy it now: it is not shown again.</Text>
      <CopyField label={label} value={value} />
      <Button ml="auto" onClick={onClose}>
        Done
      </Button>
    </Stack>
  );
}
