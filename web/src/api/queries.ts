import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  queryOptions,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { Input, Output } from '../../../src/api/client.js';
import type { Api, Operation } from '../../../src/api/route-table.js';
import { notifyDone, notifyError } from '../ui/notify.js';
import { api } from './client.js';
import { problemOf } from './errors.js';

export type InputOf<Name extends Operation> = Input<Api[Name]>;
export type OutputOf<Name extends Operation> = Output<Api[Name]>;

export const SESSION_KEY = ['session'];

function noticeSignOut(error: unknown): void {
  if (problemOf(error)?.status === 401) void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, query) => query.queryKey !== SESSION_KEY && noticeSignOut(error),
  }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    // The server may be on this very machine, so the browser being offline says nothing.
    mutations: { networkMode: 'always' },
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 1 && (problemOf(error)?.status ?? 500) >= 500,
    },
  },
});

export function callOperation<Name extends Operation>(name: Name, input: object): Promise<OutputOf<Name>> {
  return (api[name] as (input: object) => Promise<OutputOf<Name>>)(input);
}

export function queryOf<Name extends Operation>(name: Name, input?: InputOf<Name>) {
  return queryOptions({
    queryKey: [name, input ?? {}] as unknown[],
    queryFn: ({ signal }) => callOperation(name, { ...input, signal }),
  });
}

export interface QuerySettings {
  enabled?: boolean;
  refetchInterval?: number | false;
  staleTime?: number;
  /** Goes on showing the last answer while one for a new input is on its way. */
  keepPrevious?: boolean;
}

export function useApi<Name extends Operation>(
  name: Name,
  input?: InputOf<Name>,
  { keepPrevious, ...settings }: QuerySettings = {},
) {
  return useQuery({
    ...queryOf(name, input),
    ...settings,
    ...(keepPrevious && { placeholderData: keepPreviousData }),
  });
}

/** Asks again for what these operations gave, or with none named, for everything on the screen. */
export function refresh(...names: Operation[]): Promise<void> {
  return queryClient.invalidateQueries({
    predicate: ({ queryKey }) => names.length === 0 || names.includes(queryKey[0] as Operation),
  });
}

/** What failed together should come back together, such as a list and the choices above it. */
export function retryFailed(): Promise<void> {
  return queryClient.refetchQueries(
    { type: 'active', predicate: ({ state }) => state.status === 'error' },
    { cancelRefetch: false },
  );
}

interface ActionSettings<Result, Given> {
  /** A notification for when it has worked. */
  done?: string;
  refresh?: Operation[];
  onSuccess?: (result: Result, given: Given) => unknown;
  /** The caller shows the error itself. */
  quiet?: boolean;
}

/** Something that the user does. A failure is announced, and success refreshes what is shown. */
export function useAction<Result, Given = void>(
  action: (given: Given) => Promise<Result>,
  settings: ActionSettings<Result, Given> = {},
) {
  return useMutation({
    mutationFn: (given: Given) => action(given),
    onSuccess: async (result, given) => {
      if (settings.done) notifyDone(settings.done);
      await settings.onSuccess?.(result, given);
      void refresh(...(settings.refresh ?? []));
    },
    onError: (error) => settings.quiet || notifyError(error),
  });
}
