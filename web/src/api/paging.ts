import { keepPreviousData, useInfiniteQuery, useQuery } from '@tanstack/react-query';
import type { Operation } from '../../../src/api/route-table.js';
import type { Paged } from '../../../src/core/page.js';
import { callOperation, type InputOf, type OutputOf, type QuerySettings } from './queries.js';

type Listing = { [Name in Operation]: OutputOf<Name> extends Paged<unknown> ? Name : never }[Operation];
export type ItemOf<Name extends Listing> = OutputOf<Name> extends Paged<infer Item> ? Item : never;
type Settings = Omit<QuerySettings, 'keepPrevious'>;

interface PagedSettings<Item> extends Settings {
  limit?: number;
  /** How long to wait before asking again, given the items of the first page. */
  poll?: (items: Item[]) => number;
}

function fetchPage<Name extends Listing>(name: Name, given: unknown, page: object, signal: AbortSignal) {
  const input = (given ?? {}) as { query?: object };
  const reply: Promise<unknown> = callOperation(name, {
    ...input,
    query: { ...input.query, ...page },
    signal,
  });
  return reply as Promise<Paged<ItemOf<Name>>>;
}

/** A list that grows as the user asks for more. `data` holds the items so far. */
export function usePaged<Name extends Listing>(
  name: Name,
  input?: InputOf<Name>,
  { limit = 50, poll, ...settings }: PagedSettings<ItemOf<Name>> = {},
) {
  return useInfiniteQuery({
    queryKey: [name, input ?? {}, limit],
    queryFn: ({ pageParam, signal }) => fetchPage(name, input, { limit, cursor: pageParam }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next,
    select: (data) => data.pages.flatMap((page) => page.items),
    placeholderData: keepPreviousData,
    // Every page on show is fetched again, so a long list is asked for less often.
    refetchInterval: ({ state: { data } }) =>
      data && poll && poll(data.pages[0]?.items ?? []) * data.pages.length,
    ...settings,
  });
}

/** The whole of a list that stays short, such as the choices of a menu. */
export function useAll<Name extends Listing>(name: Name, input?: InputOf<Name>, settings: Settings = {}) {
  return useQuery({
    queryKey: [name, input ?? {}, 'all'],
    queryFn: async ({ signal }) => {
      const items: ItemOf<Name>[] = [];
      let cursor: string | undefined;
      do {
        const page = await fetchPage(name, input, { limit: 1000, cursor }, signal);
        items.push(...page.items);
        cursor = page.next ?? undefined;
      } while (cursor);
      return items;
    },
    ...settings,
  });
}
