import { ActionIcon, Anchor, Button, Group, Text, Title, VisuallyHidden } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import { useState } from 'react';
import { valueAt } from '../../../src/core/path.js';
import { plural } from '../ui/format.js';
import { type Column, needsLook, type Table } from './model/form.js';
import type { Slot } from './model/slot.js';
import { otherProduct } from './model/sums.js';
import { moneyText, textOf } from './model/values.js';
import classes from './Review.module.css';
import { SlotInput } from './SlotInput.js';
import { hasNote, SlotNote } from './SlotNote.js';
import { useDesk } from './use-desk.js';

/** Every cell is an input, and thousands of them make typing slow. */
const ROWS_AT_ONCE = 40;

/** In characters. It goes by the values as they came, so that columns keep still during an edit. */
function widthOf({ rows }: Table, column: Column, at: number): number {
  const cells = rows.slice(0, ROWS_AT_ONCE).flatMap((row) => row[at] ?? []);
  const lengths = cells.map(({ original, path, options }) =>
    options ? 18 : textOf(original, path).length * 1.15,
  );
  const least = column.id === 'description' ? 16 : 5;
  return Math.min(Math.max(column.label.length * 0.85, least, ...lengths), 24) + 3;
}

export function LineTable({ table }: { table: Table }) {
  const desk = useDesk();
  const [showsUnused, setShowsUnused] = useState(false);
  const [limit, setLimit] = useState(ROWS_AT_ONCE);
  const { label, rows, resizable } = table;
  const columns = [...table.columns.entries()].filter(([, { unused }]) => showsUnused || !unused);
  const widths = columns.map(([at, column]) => widthOf(table, column, at));
  const total = widths.reduce((sum, width) => sum + width, 0);
  const isInView = (slot: Slot) => slot.id === desk.selected?.id || slot.changed;
  const shown = [...rows.entries()].filter(([index, row]) => index < limit || row.some(isInView));
  const hidden = rows.filter((row, index) => index >= limit && !row.some(isInView));
  const hiddenDoubts = hidden.filter((row) => row.some(needsLook)).length;
  const canWiden = table.columns.some(({ unused }, at) => unused && rows[0]?.[at]?.editable);

  return (
    <div>
      <Group gap={4} mb={4}>
        <Title order={3} fz="sm">
          {label}
        </Title>
        <Text size="xs" c="dimmed" ml={4} mr="auto">
          {plural(rows.length, 'row')}
        </Text>
        {canWiden && (
          <Button
            variant="subtle"
            color="gray"
            size="compact-xs"
            onClick={() => setShowsUnused(!showsUnused)}
          >
            {showsUnused ? 'Hide' : 'Show'} empty columns
          </Button>
        )}
        {resizable && (
          <Button
            variant="subtle"
            size="compact-xs"
            leftSection={<IconPlus size={13} />}
            aria-label={`Add row to ${label}`}
            onClick={() => desk.addRow(table)}
          >
            Add row
          </Button>
        )}
      </Group>
      {rows.length > 0 && (
        <div className={classes.tableFrame}>
          <table className={classes.table} aria-label={label} style={{ minWidth: `${total * 0.8}ch` }}>
            <thead>
              <tr>
                {columns.map(([at, column], place) => (
                  <th
                    key={column.id}
                    data-kind={rows[0]?.[at]?.kind}
                    style={{ width: `${((widths[place] ?? 0) / total) * 100}%` }}
                  >
                    {column.label}
                  </th>
                ))}
                {resizable && (
                  <th className={classes.rowTools}>
                    <VisuallyHidden>Remove</VisuallyHidden>
                  </th>
                )}
              </tr>
            </thead>
            {shown.map(([index]) => (
              <Row key={index} table={table} index={index} columns={columns} />
            ))}
          </table>
        </div>
      )}
      {hidden.length > 0 && (
        <Button variant="subtle" size="compact-xs" mt={4} onClick={() => setLimit(limit + ROWS_AT_ONCE)}>
          Show more: {plural(hidden.length, 'row')} left{hiddenDoubts > 0 && `, ${hiddenDoubts} to check`}
        </Button>
      )}
    </div>
  );
}

function Row({ table, index, columns }: { table: Table; index: number; columns: [number, Column][] }) {
  const desk = useDesk();
  const cells = columns.flatMap(([at, column]) => {
    const slot = table.rows[index]?.[at];
    return slot ? { slot, column } : [];
  });
  const noted = cells.filter(({ slot }) => hasNote(slot, desk));
  const amount = cells.find(({ column }) => column.id === 'amount')?.slot;
  // A line as it was printed may have a discount, so only an edited one is multiplied out.
  const isRepriced = cells.some(
    ({ slot, column }) => slot.changed && ['quantity', 'unitPrice'].includes(column.id),
  );
  const product =
    isRepriced && amount?.editable
      ? otherProduct(valueAt(desk.draft.data, [...table.path, index]))
      : undefined;
  return (
    <tbody>
      <tr>
        {cells.map(({ slot }) => (
          <td key={slot.id}>
            <SlotInput slot={slot} inTable />
          </td>
        ))}
        {table.resizable && (
          <td>
            <ActionIcon
              variant="subtle"
              color="gray"
              size="sm"
              display="flex"
              aria-label={`Remove row ${index + 1} of ${table.label}`}
              onClick={() => desk.removeRow(table, index)}
            >
              <IconX size={14} />
            </ActionIcon>
          </td>
        )}
      </tr>
      {(noted.length > 0 || product !== undefined) && (
        <tr>
          <td colSpan={cells.length + Number(table.resizable)} className={classes.rowNotes}>
            {noted.map(({ slot, column }) => (
              <SlotNote key={slot.id} slot={slot} prefix={`${column.label}: `} />
            ))}
            {amount && product !== undefined && (
              <Text size="xs" mt={3} c="yellow">
                Quantity × price is {moneyText(product)}.{' '}
                <Anchor component="button" inherit onClick={() => desk.set(amount.path, product)}>
                  Make it the amount
                </Anchor>
              </Text>
            )}
          </td>
        </tr>
      )}
    </tbody>
  );
}
