import { Badge, Button, Card, Group, Modal, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { eachNode } from '../../../src/definition/file.js';
import { useApi } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { plural, sentence } from '../ui/format.js';
import { Page } from '../ui/Page.js';
import { Section } from '../ui/Section.js';
import { AddExample } from './AddExample.js';
import { connectionUses } from './connections.js';
import { EXAMPLES, type Example } from './examples.js';

const GROUPS = [...new Set(EXAMPLES.map(({ group }) => group))];

export default function GalleryScreen() {
  const [chosen, setChosen] = useState<Example>();
  const close = () => setChosen(undefined);
  return (
    <Page
      title="Gallery"
      description="Working examples. Add one, watch it run on its samples, then make it your own."
    >
      {GROUPS.map((group) => (
        <Section key={group} title={group}>
          <SimpleGrid cols={{ base: 1, sm: 2, lg: 3 }} mb="sm">
            {EXAMPLES.filter((example) => example.group === group).map((example) => (
              <ExampleCard key={example.id} example={example} onChoose={() => setChosen(example)} />
            ))}
          </SimpleGrid>
        </Section>
      ))}
      <Modal
        opened={chosen !== undefined}
        onClose={close}
        title={chosen?.title}
        size="lg"
        closeOnClickOutside={false}
      >
        {chosen && <AddExample example={chosen} onCancel={close} />}
      </Modal>
    </Page>
  );
}

function ExampleCard({ example, onChoose }: { example: Example; onChoose: () => void }) {
  const { title, description, parts, samples, rows } = example;
  const files = parts.map(({ file }) => file);
  const nodeTypes = files.flatMap(({ nodes }) => [...eachNode(nodes)].map(([, { type }]) => type));
  const connections = new Set(connectionUses(files).map(({ name }) => name)).size;
  const canAdd = useCan('member');
  const known = useApi('listNodes').data?.items ?? [];
  const labels = new Set(
    nodeTypes.map((type) => known.find((node) => node.type === type)?.label ?? sentence(type)),
  );
  const notes = [
    parts.length > 1 && plural(parts.length, 'workflow'),
    samples.length > 0 && plural(samples.length, 'sample'),
    rows && 'Sample rows',
    connections > 0 && `Needs ${plural(connections, 'connection')}`,
  ];

  return (
    <Card component="article" aria-label={title} p="lg">
      <Stack gap="xs" flex={1}>
        <Title order={3}>{title}</Title>
        <Text size="sm" c="dimmed">
          {description}
        </Text>
        <Group gap={6}>
          {[...labels].map((label) => (
            <Badge key={label} color="gray" fw={500}>
              {label}
            </Badge>
          ))}
        </Group>
      </Stack>
      <Group justify="space-between" mt="lg" wrap="nowrap">
        <Text size="xs" c="dimmed">
          {notes.filter(Boolean).join(' · ')}
        </Text>
        {canAdd && (
          <Button variant="light" size="xs" flex="none" onClick={onChoose}>
            Use this example
          </Button>
        )}
      </Group>
    </Card>
  );
}
