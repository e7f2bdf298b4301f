import type { Paged, PageRequest } from '../core/page.js';

import { note, print, printJson } from './terminal/output.js';

const PAGE_SIZE = 500;

export type Fetch<T> = (request: PageRequest) => Promise<Paged<T>>;

export async function* pagesOf<T>(fetch: Fetch<T>, limit = Infinity): AsyncGenerator<Paged<T>> {
  let cursor: string | undefined;
  for (let left = limit; left > 0; left -= PAGE_SIZE) {
    const page = await fetch({ cursor, limit: Math.min(left, PAGE_SIZE) });
    yield page;
    if (page.next === null) return;
    cursor = page.next;
  }
}

export interface Listing<T> {
  fetch: Fetch<T>;
  options: { limit?: number | undefined; all?: boolean | undefined; json?: boolean | undefined };
  /** A long list is laid out a page at a time, so that it need not be held. */
  lines(items: T[]): string[];
  /** Said if there is nothing to list. */
  none: string;
}

/** Gives how many items there were. */
export async function printList<T>({ fetch, options, lines, none }: Listing<T>): Promise<number> {
  let [count, hasMore] = [0, false];
  for await (const { items, next } of pagesOf(fetch, options.all ? Infinity : options.limit)) {
    [count, hasMore] = [count + items.length, next !== null];
    if (items.length === 0) continue;
    const taken = await (options.json ? printJson(...items) : print(lines(items)));
    if (!taken) return count;
  }
  if (count === 0) note(none);
  if (hasMore) note('There are more. Raise --limit, or add --all.');
  return count;
}
