import { Alert } from '@mantine/core';
import { IconFileAlert } from '@tabler/icons-react';
import type { RunRecord } from '../../../src/api/runs.js';
import { isObject } from '../../../src/core/json.js';

type Unrouted = { port: string; pages: number[] };

/** A sentence for each port of a Classify that got pages and has no edge. */
function unroutedPages({ steps }: RunRecord): string[] {
  return steps.flatMap(({ node, metadata: { classify }, origin }) => {
    // An inherited step was another run's, and its page numbers may be another document's.
    const listed = isObject(classify) && origin === undefined ? classify.unrouted : undefined;
    return ((listed ?? []) as Unrouted[]).map(
      ({ port, pages }) =>
        `${pages.length === 1 ? 'Page' : 'Pages'} ${pages.join(', ')} reached the port "${port}" of "${node}", and nothing follows it.`,
    );
  });
}

/** A run that completed looks as if it had dealt with every page, so those that it did not are named. */
export function UnroutedPages({ run }: { run: RunRecord }) {
  const notes = unroutedPages(run);
  if (notes.length === 0) return null;
  return (
    <Alert color="yellow" py="xs" icon={<IconFileAlert />} title="Some pages went nowhere">
      {notes.map((note) => (
        <div key={note}>{note}</div>
      ))}
    </Alert>
  );
}
