import { Table, Text, UnstyledButton } from '@mantine/core';
import type { DocumentPage } from '../../../src/api/documents.js';
import { formatCount } from '../ui/format.js';
import type { Pick } from './geometry.js';

const MOST_ROWS = 300;

/** A spreadsheet has cells in place of a picture. */
export function Grid({ page, onPick }: { page: DocumentPage; onPick?: (pick: Pick) => void }) {
  const { name, rows = [] } = page.grid ?? {};
  const shown = (text: string) =>
    onPick && text !== '' ? (
      <UnstyledButton
        fz="inherit"
        tabIndex={-1}
        onMouseDown={(event) => event.preventDefault()}
        onClick={({ shiftKey }) => onPick({ page, words: [{ text, box: [0, 0, 0, 0] }], adds: shiftKey })}
      >
        {text}
      </UnstyledButton>
    ) : (
      text
    );
  return (
    <>
      <Table aria-label={name ?? 'Cells'} withTableBorder withColumnBorders bg="var(--surface)" fz="xs">
        <Table.Tbody>
          {[...rows.slice(0, MOST_ROWS).entries()].map(([row, cells]) => (
            <Table.Tr key={row}>
              {[...cells.entries()].map(([column, cell]) => (
                <Table.Td key={column}>{shown(String(cell ?? ''))}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {rows.length > MOST_ROWS && (
        <Text size="xs" c="dimmed" mt="xs">
          The first {MOST_ROWS} of {formatCount(rows.length)} rows. Download the file to see them all.
        </Text>
      )}
    </>
  );
}
