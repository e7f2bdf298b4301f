import { Card, Center, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import logo from '../shell/logo.svg';

/** The frame of every screen that is seen before signing in. */
export function Doorway({
  title,
  lead,
  children,
}: {
  title: string;
  lead?: ReactNode;
  children?: ReactNode;
}) {
  useDocumentTitle(`${title} · Sheaf`);
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w={420} gap="lg">
        <Group justify="center" gap="xs">
          <img src={logo} alt="" width={36} height={36} />
          <Text fz={22} fw={700}>
            Sheaf
          </Text>
        </Group>
        <Card p="xl" shadow="xs">
          <Stack>
            <div>
              <Title order={1}>{title}</Title>
              <Text c="dimmed" size="sm" mt={4}>
                {lead}
              </Text>
            </div>
            {children}
          </Stack>
        </Card>
      </Stack>
    </Center>
  );
}
