import { Table, Text, UnstyledButton } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import { useState } from 'react';
import { plural } from '../ui/format.js';
import classes from './Fields.module.css';
import { type Field, type FieldTable, valueText } from './fields.js';

const ROWS_AT_FIRST = 100;

interface Selection {
  selected: string | undefined;
  onSelect: (path: string) => void;
}

/** Choosing a box on the page brings its field into view. */
const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

function pickable({ path }: Field, { selected, onSelect }: Selection) {
  const pressed = path === selected;
  return { 'aria-pressed': pressed, ref: pressed ? reveal : undefined, onClick: () => onSelect(path) };
}

export function FieldRow({ field, ...selection }: Selection & { field: Field }) {
  const { label, evidence } = field;
  return (
    <UnstyledButton className={classes.field} {...pickable(field, selection)}>
      <Text span size="sm" c="dimmed">
        {label}
      </Text>
      <Text span size="sm" fw={500}>
        {valueText(field)}
        {evidence?.verified === false && (
          <Text span size="xs" fw={400} c="yellow" display="block">
            {evidence.reason}
          </Text>
        )}
      </Text>
      {evidence?.verified && (
        <IconCircleCheck size={18} color="var(--mantine-color-green-text)" role="img" title="Verified" />
      )}
      {evidence?.verified === false && (
        <IconAlertTriangle
          size={18}
          color="var(--mantine-color-yellow-text)"
          role="img"
          title="Not verified"
        />
      )}
    </UnstyledButton>
  );
}

export function LineTable({
  table: { label, columns, rows },
  ...selection
}: Selection & { table: FieldTable }) {
  const [all, setAll] = useState(rows.length <= ROWS_AT_FIRST);
  const numeric = columns.map((_, at) => rows.some((row) => typeof row[at]?.value === 'number'));
  return (
    <div className={classes.lines}>
      <Text size="sm" fw={600} px={8}>
        {label}
      </Text>
      <Table aria-label={label} fz="xs">
        <Table.Thead>
          <Table.Tr>
            {columns.map((column, at) => (
              <Table.Th key={column} px={8} c="dimmed" fw={500} ta={numeric[at] ? 'right' : undefined}>
                {column}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {(all ? rows : rows.slice(0, ROWS_AT_FIRST)).map((row, index) => (
            <Table.Tr key={row[0]?.path ?? index}>
              {row.map((field, at) => (
                <Table.Td key={field.path} p={0}>
                  {valueText(field) !== '' && (
                    <UnstyledButton
                      className={classes.cell}
                      ta={numeric[at] ? 'right' : undefined}
                      data-doubtful={field.evidence?.verified === false || undefined}
                      data-word={!valueText(field).includes(' ') || undefined}
                      title={field.evidence?.reason}
                      {...pickable(field, selection)}
                    >
                      {valueText(field)}
                    </UnstyledButton>
                  )}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {!all && (
        <UnstyledButton className={classes.cell} c="indigo" onClick={() => setAll(true)}>
          Show all {plural(rows.length, 'row')}
        </UnstyledButton>
      )}
    </div>
  );
}
