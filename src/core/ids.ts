import { v7 } from 'uuid';

/** Ids sort in the order they were made, which keeps inserts at the end of an index and lets lists page by id. */
export function newId(): string {
  return v7();
}
