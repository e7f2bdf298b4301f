import { Accordion, Text } from '@mantine/core';
import { JsonView } from '../../ui/JsonView.js';
import { useFormFor } from '../forms/form-context.js';

/** Everything that the node's expressions can refer to. */
export function StepInput({ name }: { name: string }) {
  const { sample } = useFormFor(name);
  const roots = ['payload', ...sample.roots.filter((root) => !['payload', 'now', 'uuid'].includes(root))];
  return (
    <Accordion multiple defaultValue={['payload']} keepMounted={false} mx={-14} mt={-12}>
      {roots.map((root) => (
        <Accordion.Item key={root} value={root}>
          <Accordion.Control fz="sm" ff="monospace">
            {root}
          </Accordion.Control>
          <Accordion.Panel>
            {!sample.isReal(root) && (
              <Text size="xs" c="dimmed" mb={6}>
                Only its shape, as far as that is known. Run the workflow or pin a mock to see values.
              </Text>
            )}
            <JsonView value={sample.root(root) ?? null} />
          </Accordion.Panel>
        </Accordion.Item>
      ))}
    </Accordion>
  );
}
