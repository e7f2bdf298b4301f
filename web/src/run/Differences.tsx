import { Alert, Badge, Table, Text } from '@mantine/core';
import { upperFirst } from '@mantine/hooks';
import { isObject, type Json, type JsonObject } from '../../../src/core/json.js';
import { pathLabel } from '../reviews/model/summary.js';
import { sentence } from '../ui/format.js';
import { JsonView } from '../ui/JsonView.js';

/** A side is best known by the last name in the token that gave it. */
function sideName(side: 'a' | 'b', config: JsonObject | null | undefined): string {
  const source = /^\{\{\s*([\w.]+?)(\.payload)?\s*\}\}$/.exec(String(config?.[side]))?.[1];
  const name = source?.split('.').at(-1);
  return name && name !== 'payload' ? `${sentence(name)} (side ${side})` : `Side ${side}`;
}

export function Differences({ differences, config }: { differences: Json[]; config?: JsonObject | null }) {
  if (differences.length === 0) return <Alert color="green">The two sides agree.</Alert>;
  return (
    <Table aria-label="Differences" layout="fixed" style={{ overflowWrap: 'anywhere' }}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th w="36%">What differs</Table.Th>
          <Table.Th>{sideName('a', config)}</Table.Th>
          <Table.Th>{sideName('b', config)}</Table.Th>
          <Table.Th w={90}>Effect</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {differences.filter(isObject).map(({ path, a, b, severity, message }) => (
          <Table.Tr key={`${path} ${message}`}>
            <Table.Td>
              <Text size="sm" fw={500}>
                {path ? pathLabel(String(path)) : 'The whole'}
              </Text>
              <Text size="xs" c="dimmed">
                {upperFirst(String(message ?? ''))}
              </Text>
            </Table.Td>
            <Side value={a} />
            <Side value={b} />
            <Table.Td>
              {severity === 'block' ? <Badge color="red">Blocks</Badge> : <Badge color="yellow">Warns</Badge>}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function Side({ value }: { value: Json | undefined }) {
  if (value == null) return <Table.Td c="dimmed">Missing</Table.Td>;
  return (
    <Table.Td fw={500}>{typeof value === 'object' ? <JsonView value={value} /> : String(value)}</Table.Td>
  );
}
