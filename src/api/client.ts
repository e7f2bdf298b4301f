import type { z } from 'zod';
import type { ProblemDocument } from './common.js';
import { API_BASE, type ReplyOf, type Route } from './route.js';
import { type Api, type Operation, ROUTES } from './route-table.js';

type Given<Schema> = Schema extends z.ZodType ? z.input<Schema> : never;

/** A part that the route has no use for is absent, and one whose fields are all optional may be left out. */
type Part<Key extends string, Value> = [Value] extends [never]
  ? unknown
  : Record<never, never> extends Value
    ? { [K in Key]?: Value }
    : { [K in Key]: Value };

type Address<R extends Route> = Part<'params', Given<R['params']>> & Part<'query', Given<R['query']>>;

export type Input<R extends Route> = Address<R> &
  Part<'body', Given<R['body']>> &
  (R['upload'] extends true ? { form?: FormData } : unknown) & {
    headers?: Record<string, string>;
    signal?: AbortSignal;
  };

export type Output<R extends Route> = R['reply'] extends 'file' | 'events' ? Response : ReplyOf<R>;

type Call<R extends Route> =
  Record<never, never> extends Input<R>
    ? (input?: Input<R>) => Promise<Output<R>>
    : (input: Input<R>) => Promise<Output<R>>;

export type Client = { [Name in Operation]: Call<Api[Name]> };

export interface ClientOptions {
  /** Such as `https://sheaf.example.com`. A page of the app leaves it out. */
  origin?: string;
  /** Asked at each call: an API key, or the CSRF token. */
  headers?: () => Record<string, string>;
}

interface AnyInput {
  params?: Record<string, unknown>;
  query?: Record<string, unknown>;
  body?: unknown;
  form?: FormData;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(readonly problem: ProblemDocument) {
    super(problem.detail);
  }
}

/** For what the browser fetches by itself: an image, a download, an EventSource, an upload with progress. */
export function urlOf<Name extends Operation>(name: Name, address: Address<Api[Name]>): string {
  return pathOf(ROUTES[name], address as AnyInput);
}

/** One function for each operation: `api.getRun({ params: { id }, query: { wait: 5 } })`. */
export function createClient(options: ClientOptions = {}): Client {
  const calls = Object.entries(ROUTES).map(([name, route]) => [
    name,
    (input: AnyInput = {}) => call(route, input, options),
  ]);
  return Object.fromEntries(calls);
}

function pathOf(route: Route, { params = {}, query = {} }: AnyInput): string {
  const path = route.path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(params[name])));
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
  return API_BASE + path + (given.length > 0 ? `?${search}` : '');
}

async function call(route: Route, input: AnyInput, { origin = '', headers }: ClientOptions) {
  const json = input.form || input.body === undefined ? undefined : JSON.stringify(input.body);
  const response = await fetch(origin + pathOf(route, input), {
    method: route.method,
    headers: { ...(json && { 'content-type': 'application/json' }), ...headers?.(), ...input.headers },
    body: input.form ?? json ?? null,
    signal: input.signal ?? null,
  });
  if (!response.ok) throw new ApiError(await problemOf(response));
  if (route.reply === undefined) return undefined;
  return typeof route.reply === 'string' ? response : response.json();
}

/** A proxy's error page is no problem document. */
async function problemOf(response: Response): Promise<ProblemDocument> {
  if (response.headers.get('content-type')?.includes('problem+json')) {
    return (await response.json()) as ProblemDocument;
  }
  const { status, statusText: title } = response;
  return { title, status, code: 'unexpected_reply', detail: `The server answered with status ${status}.` };
}
