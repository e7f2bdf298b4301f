import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Caller } from '../accounts/caller.js';
import type { BodyOf, ParamsOf, QueryOf, ReplyOf, Route, Routes } from '../api/route.js';
import type { App } from '../app/app.js';
import type { Gate } from './gate.js';
import type { Metrics } from './metrics.js';
import type { Waits } from './waits.js';
import type { WorkflowLookUps } from './workflow-look-ups.js';

/** What one server keeps between requests. */
export interface ServerParts {
  app: App;
  gate: Gate;
  waits: Waits;
  workflows: WorkflowLookUps;
  metrics: Metrics;
  smtpPort: number | undefined;
}

/** A request that has been let in, with its parts checked against the route's schemas. */
export interface Call<R extends Route = Route> {
  app: App;
  server: ServerParts;
  caller: R['role'] extends 'open' ? undefined : Caller;
  params: ParamsOf<R>;
  query: QueryOf<R>;
  body: BodyOf<R>;
  request: FastifyRequest;
  reply: FastifyReply;
}

type Result<R extends Route> = R['reply'] extends 'file' | 'events'
  ? Readable | Uint8Array | string
  : 'reply' extends keyof R
    ? ReplyOf<R>
    : unknown;

/** The compiler holds each handler to its route's schemas, so replies need no check when they are sent. */
export type Handlers<Table extends Routes> = {
  [Name in keyof Table]: (call: Call<Table[Name]>) => Result<Table[Name]> | Promise<Result<Table[Name]>>;
};
