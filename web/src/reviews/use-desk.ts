import { createContext, useContext, useMemo, useState } from 'react';
import type { ReviewRecord } from '../../../src/api/reviews.js';
import type { Json, Path } from '../../../src/core/json.js';
import { formatPath, valueAt } from '../../../src/core/path.js';
import type { Pick } from '../viewer/geometry.js';
import type { Highlight } from '../viewer/Sheet.js';
import { withValue } from './model/edit.js';
import { formOf, type Table } from './model/form.js';
import type { Slot } from './model/slot.js';
import { readPick } from './model/words.js';
import { useDraft } from './use-draft.js';

type Place = { page: number; box: number[]; value: Json };

function highlightOf({ id, evidence, changed, doubts, value }: Slot, picked: Place | undefined): Highlight[] {
  if (picked?.value === value) return [{ id, page: picked.page, box: picked.box, tone: 'changed' }];
  if (!evidence?.box || evidence.page === null) return [];
  const tone = doubts.length > 0 || !evidence.verified ? 'doubtful' : 'verified';
  return [{ id, page: evidence.page, box: evidence.box, tone: changed ? 'changed' : tone }];
}

/** What the page and the form share: the data, the field that is chosen, and the ways to change them. */
export function useDeskState(review: ReviewRecord) {
  const draft = useDraft(review);
  const { data, setData } = draft;
  const form = useMemo(() => formOf(review, data), [review, data]);
  const [selectedId, select] = useState<string>();
  /** A field that is to take the focus as soon as it is drawn. */
  const [wantedId, setWantedId] = useState<string>();
  const [places, setPlaces] = useState<ReadonlyMap<string, Place>>(new Map());
  const [showsFaults, setShowsFaults] = useState(false);
  const selected = form.slots.find(({ id }) => id === selectedId);
  const set = (path: Path, value: Json) => setData(withValue(data, path, value));
  const rowsOf = ({ path }: Table) => valueAt(data, path) as Json[];

  function goTo(id: string | undefined): void {
    select(id);
    setWantedId(id);
  }

  function fill(slot: Slot, pick: Pick, isOwnDocument: boolean): void {
    const { value, box } = readPick(slot.kind, pick, slot.value);
    set(slot.path, value);
    if (isOwnDocument) setPlaces(new Map(places).set(slot.id, { page: pick.page.number, box, value }));
  }

  function addRow(table: Table): void {
    const rows = rowsOf(table);
    const blank = table.columns.reduce((row: Json, { path }) => withValue(row, path, null), null);
    set(table.path, [...rows, blank]);
    goTo(
      formatPath([...table.path, rows.length, ...(table.columns.find(({ unused }) => !unused)?.path ?? [])]),
    );
  }

  function removeRow(table: Table, index: number): void {
    set(
      table.path,
      rowsOf(table).filter((_, at) => at !== index),
    );
    select(undefined);
  }

  const takesWords = selected?.editable && !selected.options && selected.kind !== 'boolean';
  return {
    review,
    draft,
    form,
    selected,
    select,
    goTo,
    wantedId,
    arrived: () => setWantedId(undefined),
    /** The field that a click on the page would fill. */
    filling: takesWords ? selected : undefined,
    highlights: form.slots.flatMap((slot) => highlightOf(slot, places.get(slot.id))),
    /** Missing values are not called faults until someone tries to approve. */
    showsFaults,
    showFaults: () => setShowsFaults(true),
    set,
    fill,
    addRow,
    removeRow,
  };
}

export type Desk = ReturnType<typeof useDeskState>;

export const DeskContext = createContext<Desk | null>(null);

export function useDesk(): Desk {
  const desk = useContext(DeskContext);
  if (!desk) throw new Error('This belongs inside a review.');
  return desk;
}
