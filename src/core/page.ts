import { SheafError } from './errors.js';

export interface PageRequest {
  limit: number;
  cursor?: string | undefined;
}

/** Part of a list. `next` is the cursor of the part that follows. */
export interface Paged<T> {
  items: T[];
  next: string | null;
}

/** `rows` were fetched with one more than the limit, which tells whether more follow. */
export function toPage<Row, Item>(
  rows: Row[],
  limit: number,
  cursorOf: (row: Row) => string,
  present: (row: Row) => Item,
): Paged<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { items: rows.slice(0, limit).map(present), next: last === undefined ? null : cursorOf(last) };
}

/** Reads a cursor that was made by joining two whole numbers with a dot. */
export function numberPair(cursor: string): [number, number] {
  const match = /^(-?\d{1,16})\.(\d{1,16})$/.exec(cursor);
  if (!match) throw new SheafError('invalid_cursor', 'The cursor is not one that this list gave out.');
  return [Number(match[1]), Number(match[2])];
}
