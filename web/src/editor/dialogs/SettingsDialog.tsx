import { Drawer } from '@mantine/core';
import type { Json } from '../../../../src/core/json.js';
import { Field } from '../forms/Field.js';
import { Form } from '../forms/Form.js';
import { patched } from '../model/graph.js';
import type { Schema } from '../model/schema.js';
import { useBehaviour, useEditor } from '../state/context.js';

const SETTINGS = {
  name: { title: 'Name', type: 'string', description: 'Its address stays the same after a rename.' },
  description: { title: 'Description', type: 'string', multiline: true },
  output: {
    title: 'Output',
    field: 'template',
    description: "The run's result. If blank, the payload of the last node that completed.",
  },
  concurrency: {
    title: 'Concurrency',
    description: 'Limits how many runs go at once. The rest queue in order of arrival.',
    type: 'object',
    required: ['limit'],
    properties: {
      limit: { title: 'Runs at once', type: 'integer', minimum: 1 },
      key: {
        title: 'For each key',
        field: 'template',
        type: ['string'],
        description: 'The limit applies to each key on its own. It sees payload and document.',
      },
      holdWhileWaiting: { title: 'Hold the place while waiting', type: 'boolean' },
    },
  },
} satisfies Record<string, Schema>;

export function SettingsDialog({ onClose }: { onClose: () => void }) {
  const editor = useEditor();
  const file = useBehaviour();
  const change = (key: string, value: Json | undefined) =>
    editor.edit((current) => patched(current, { [key]: key === 'name' ? (value ?? '') : value }), key);
  return (
    <Drawer opened onClose={onClose} title="Workflow settings" position="right">
      <Form>
        {Object.entries(SETTINGS).map(([key, schema]) => (
          <Field
            key={key}
            schema={schema}
            label={schema.title}
            path={[key]}
            value={file[key as keyof typeof SETTINGS] as Json | undefined}
            onChange={(value) => change(key, value)}
          />
        ))}
      </Form>
    </Drawer>
  );
}
