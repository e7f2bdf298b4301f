import { Button, Card, Group, SimpleGrid, Stack, Text, ThemeIcon, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconFileInvoice, IconLayoutGrid, IconSitemap, IconUsers } from '@tabler/icons-react';
import { Link, useNavigate } from 'react-router';
import { useAction } from '../api/queries.js';
import { fetchSample, samplesAt } from '../gallery/samples.js';
import { useCan } from '../shell/session.js';
import { FileDrop } from '../ui/FileDrop.js';
import { readFirstInvoice } from './first-run.js';

const SAMPLES = samplesAt('documents/invoices').slice(0, 2);

const NEXT = [
  {
    to: '/gallery',
    Icon: IconLayoutGrid,
    title: 'Start from an example',
    text: 'Working workflows, each with documents to try it on.',
  },
  {
    to: '/workflows',
    Icon: IconSitemap,
    title: 'Build a workflow',
    text: 'Read, check, ask a person, and post the result.',
  },
  {
    to: '/settings/members',
    Icon: IconUsers,
    title: 'Invite your team',
    text: 'Reviewers correct what Sheaf is unsure of.',
  },
];

export function Welcome() {
  useDocumentTitle('Welcome · Sheaf');
  const navigate = useNavigate();
  const admin = useCan('admin');
  const read = useAction(async (file: File | Promise<File>) => readFirstInvoice(await file), {
    onSuccess: (run) => navigate(run.document ? `/documents/${run.document.id}` : `/runs/${run.id}`),
  });

  return (
    <Stack maw={860} mx="auto" px="lg" py="9vh" gap="lg">
      <div>
        <Title order={1} fz={30}>
          Read your first invoice
        </Title>
        <Text c="dimmed" mt={4}>
          Sheaf finds its fields and lines, and shows where on the page each one came from.
        </Text>
      </div>
      <FileDrop
        tall
        title="Drop an invoice here, or click to choose one"
        hint="A PDF, a scan, a photo or an e-invoice. It is read on this server."
        loading={read.isPending}
        onFiles={([file]) => file && read.mutate(file)}
      />
      <Group gap="xs">
        <Text size="sm" c="dimmed">
          None to hand? Try a sample:
        </Text>
        {SAMPLES.map((sample) => (
          <Button
            key={sample.url}
            variant="default"
            size="xs"
            leftSection={<IconFileInvoice size={16} />}
            disabled={read.isPending}
            onClick={() => read.mutate(fetchSample(sample))}
          >
            {sample.name}
          </Button>
        ))}
      </Group>
      <SimpleGrid cols={{ base: 1, sm: admin ? 3 : 2 }} mt="xl">
        {NEXT.slice(0, admin ? 3 : 2).map(({ to, Icon, title, text }) => (
          <Card key={to} component={Link} to={to}>
            <ThemeIcon variant="light" size="lg" mb="xs">
              <Icon size={20} aria-hidden />
            </ThemeIcon>
            <Text fw={600} size="sm">
              {title}
            </Text>
            <Text size="sm" c="dimmed">
              {text}
            </Text>
          </Card>
        ))}
      </SimpleGrid>
    </Stack>
  );
}
