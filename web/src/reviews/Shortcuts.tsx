import { ActionIcon, Group, Kbd, Popover, Stack, Text } from '@mantine/core';
import { IconKeyboard } from '@tabler/icons-react';

export const MOD = /Mac|iPad/.test(navigator.platform) ? '⌘' : 'Ctrl';

const SHORTCUTS = {
  'Next field to check': 'Enter',
  'Approve, and go to the next': `${MOD} + Enter`,
  Reject: 'Alt + R',
  'Skip to the next review': 'Alt + N',
  'Turn the page': 'Alt + PgUp / PgDn',
  'Add words to a field': 'Shift + click',
  'Let go of the field': 'Esc',
};

export function Shortcuts() {
  return (
    <Popover shadow="md" position="bottom-end">
      <Popover.Target>
        <ActionIcon variant="default" size={30} aria-label="Keyboard shortcuts" title="Keyboard shortcuts">
          <IconKeyboard size={16} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack gap={6}>
          {Object.entries(SHORTCUTS).map(([action, keys]) => (
            <Group key={action} justify="space-between" gap="xl">
              <Text size="sm">{action}</Text>
              <Kbd>{keys}</Kbd>
            </Group>
          ))}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}
