import { Card, Table, VisuallyHidden } from '@mantine/core';
import type { MouseEvent, ReactNode } from 'react';
import { useNavigate } from 'react-router';
import classes from './DataTable.module.css';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** In place of the title, such as a box that ticks every row. */
  header?: ReactNode;
  hideTitle?: boolean;
  /** Columns without one share what is left. */
  width?: number | string;
  align?: 'right';
}

interface Props<Row> {
  label: string;
  rows: Row[];
  rowKey: (row: Row) => string;
  columns: (Column<Row> | false)[];
  /** Where a click on a row leads. One of its cells must link there too, for the keyboard. */
  to?: (row: Row) => string;
  /** For columns that users define: each is as wide as its values, and the last stays in view. */
  fitContent?: boolean;
}

export function DataTable<Row>({ label, rows, rowKey, columns, to, fitContent }: Props<Row>) {
  const navigate = useNavigate();
  // Titles may repeat, where users name the columns.
  const shown = columns.flatMap((column, key) => (column ? { ...column, key } : []));
  const least = shown.reduce((sum, { width }) => sum + (typeof width === 'number' ? width : 120), 0);

  return (
    <Card p={0} className={classes.frame}>
      <Table
        aria-label={label}
        className={classes.table}
        miw={fitContent ? undefined : least}
        data-fit={fitContent}
        highlightOnHover={Boolean(to)}
      >
        <Table.Thead>
          <Table.Tr>
            {shown.map(({ title, header, hideTitle, width, align, key }) => (
              <Table.Th key={key} w={width} ta={align}>
                {header ?? (hideTitle ? <VisuallyHidden>{title}</VisuallyHidden> : title)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr
              key={rowKey(row)}
              data-link={to && true}
              onClick={to && ((event) => isOnRowItself(event) && navigate(to(row)))}
            >
              {shown.map(({ key, cell, align }) => (
                <Table.Td key={key} ta={align}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Card>
  );
}

/** React also hands a row the clicks on menus and dialogs that were opened from it. */
function isOnRowItself({ target, currentTarget }: MouseEvent): boolean {
  if (!(target instanceof Element) || !currentTarget.contains(target)) return false;
  return !target.closest('a, button, input, label') && !getSelection()?.toString();
}
