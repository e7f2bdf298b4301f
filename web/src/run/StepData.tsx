import { SimpleGrid, Stack, Tabs, Text } from '@mantine/core';
import { useState } from 'react';
import type { StepRecord } from '../../../src/api/runs.js';
import { FieldsOnPage } from '../documents/FieldsOnPage.js';
import { isExtraction } from '../documents/fields.js';
import { JsonView } from '../ui/JsonView.js';
import { Differences } from './Differences.js';
import { factsOf, inputOf, type PlacedNode, type RunView } from './steps.js';

interface Props {
  view: RunView;
  placed: PlacedNode;
  step: StepRecord;
}

export function StepData({ view, placed, step }: Props) {
  const [chosen, choose] = useState<string | null>(null);
  const { type, config } = placed.node;
  const { document } = view.run;
  const { differences } = factsOf(step, 'reconcile');
  const input = inputOf(view, placed);

  const tabs = Object.entries({
    'Fields on the page': document && isExtraction(step) && (
      <FieldsOnPage document={document} step={step} height="min(78dvh, 860px)" />
    ),
    Differences: Array.isArray(differences) && <Differences differences={differences} config={config} />,
    'Input and output': (
      <SimpleGrid cols={{ base: 1, md: 2 }}>
        <Payload title="Input" note={input && `from ${input.from}`} value={input?.value} />
        {step.status === 'completed' && <Payload title="Output" value={step.payload} />}
      </SimpleGrid>
    ),
    Metadata: Object.keys(factsOf(step, type)).length > 0 && (
      <JsonView value={step.metadata} maxHeight={480} />
    ),
    Settings: config && <JsonView value={config} depth={3} maxHeight={480} />,
  }).filter(([, content]) => content);
  const [title, content] = tabs.find(([name]) => name === chosen) ?? tabs[0] ?? [''];
  const idOf = (name: string) => name.replaceAll(' ', '-');

  return (
    <Tabs value={idOf(title)} onChange={(id) => choose(id?.replaceAll('-', ' ') ?? null)}>
      <Tabs.List>
        {tabs.map(([name]) => (
          <Tabs.Tab key={name} value={idOf(name)}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={title} value={idOf(title)} pt="sm">
        {content}
      </Tabs.Panel>
    </Tabs>
  );
}

function Payload({ title, note, value }: { title: string; note?: string; value: unknown }) {
  return (
    <Stack component="section" aria-label={title} gap={4}>
      <Text size="sm" fw={600}>
        {title}{' '}
        <Text span inherit fw={400} c="dimmed">
          {note}
        </Text>
      </Text>
      {value === undefined ? (
        <Text size="sm" c="dimmed">
          None was recorded.
        </Text>
      ) : (
        <JsonView value={value} maxHeight={480} />
      )}
    </Stack>
  );
}
