import { Card, Stack, Text, ThemeIcon } from '@mantine/core';
import { type Icon, IconInbox } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface Props {
  icon?: Icon;
  color?: string;
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Picture = IconInbox, color = 'indigo', title, action, children }: Props) {
  return (
    <Card py={48}>
      <Stack align="center" gap="xs" ta="center">
        <ThemeIcon variant="light" color={color} size={48} radius="xl">
          <Picture size={24} stroke={1.6} aria-hidden />
        </ThemeIcon>
        <Text fw={600}>{title}</Text>
        {children && (
          <Text c="dimmed" size="sm" maw={460} mt={-6}>
            {children}
          </Text>
        )}
        {action}
      </Stack>
    </Card>
  );
}
