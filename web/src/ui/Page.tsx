import { Anchor, Box, Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconChevronLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface Props {
  title: string;
  description?: ReactNode;
  /** Beside the title. */
  badges?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  /** Takes the whole width of a large screen. */
  wide?: boolean;
  children?: ReactNode;
}

export function Page({ title, description, badges, actions, back, wide, children }: Props) {
  useDocumentTitle(`${title} · Sheaf`);
  return (
    <Stack maw={wide ? undefined : 1440} mx="auto" px={{ base: 'md', sm: 28 }} py={back ? 'md' : 24}>
      <Group justify="space-between" align="flex-end">
        <Box flex="1 1 280px" miw={0}>
          {back && (
            <Anchor component={Link} to={back.to} size="sm" c="dimmed" display="inline-flex" ml={-4}>
              <IconChevronLeft size={16} style={{ alignSelf: 'center' }} aria-hidden />
              {back.label}
            </Anchor>
          )}
          <Group gap="sm">
            <Title order={1}>{title}</Title>
            {badges}
          </Group>
          {description && (
            <Text component="div" c="dimmed" size="sm" mt={2}>
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
