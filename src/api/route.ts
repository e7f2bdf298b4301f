import type { z } from 'zod';
import type { Role } from './accounts.js';

export const API_BASE = '/api/v1';
/** A signed-in browser sends the session's `csrfToken` in this header with everything but a GET. */
export const CSRF_HEADER = 'x-csrf-token';

/** One operation. The server's routes and checks, the OpenAPI document and the client are all made from these. */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Under `API_BASE`, with `{parameters}`. */
  path: string;
  /** The least role that may call it. */
  role: Role | 'open';
  /** A trigger-only key may call it too. */
  triggers?: true;
  summary: string;
  description?: string;
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** Takes multipart form data with a part named `file`. */
  upload?: true;
  /** `file` is bytes to save or show, and `events` a stream of server-sent events. With none, the status is 204. */
  reply?: z.ZodType | 'file' | 'events';
  /** In place of 200. */
  status?: 201 | 202;
}

export type Routes = Record<string, Route>;

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

export type ParamsOf<R extends Route> = Parsed<R['params']>;
export type QueryOf<R extends Route> = Parsed<R['query']>;
export type BodyOf<R extends Route> = Parsed<R['body']>;
export type ReplyOf<R extends Route> = Parsed<R['reply']>;
