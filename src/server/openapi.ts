import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { problemDocument } from '../api/common.js';
import { API_BASE, type Route } from '../api/route.js';
import { ROUTES } from '../api/route-table.js';
import { MULTIPART } from './bodies.js';
import { SESSION_COOKIE } from './gate.js';

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

const UPLOAD = { type: 'object', properties: { file: { type: 'string', format: 'binary' } } };
const PROBLEM = {
  description: 'A refusal or a failure',
  content: { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } },
};

function schemaOf(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return rest;
}

function parametersOf(schema: z.ZodObject | undefined, place: 'path' | 'query') {
  const { properties = {}, required = [] } = schema ? schemaOf(schema, 'input') : {};
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema,
  }));
}

function requestBodyOf({ body, upload }: Route) {
  if (!body && !upload) return undefined;
  const content = {
    'application/json': body && { schema: schemaOf(body, 'input') },
    [MULTIPART]: upload && { schema: UPLOAD },
  };
  return { content };
}

function responsesOf({ reply, status, triggers }: Route) {
  if (!reply) return { 204: { description: 'Done' } };
  if (reply === 'file') return { 200: { description: 'A file', content: { '*/*': {} } } };
  if (reply === 'events')
    return { 200: { description: 'Server-sent events', content: { 'text/event-stream': {} } } };
  const content = { 'application/json': { schema: schemaOf(reply, 'output') } };
  return {
    [status ?? 200]: { description: 'Done', content },
    ...(triggers && { 202: { description: 'Under way', content } }),
  };
}

function operationOf(operationId: string, route: Route) {
  const idempotency = route.triggers
    ? [{ name: 'Idempotency-Key', in: 'header', schema: { type: 'string' } }]
    : [];
  return {
    operationId,
    tags: [route.path.split('/')[1]],
    summary: route.summary,
    description: route.description,
    'x-least-role': route.role,
    security: route.role === 'open' ? [] : undefined,
    parameters: [
      ...parametersOf(route.params, 'path'),
      ...parametersOf(route.query, 'query'),
      ...idempotency,
    ],
    requestBody: requestBodyOf(route),
    responses: { ...responsesOf(route), default: PROBLEM },
  };
}

const paths: Record<string, Record<string, unknown>> = {};
for (const [name, route] of Object.entries<Route>(ROUTES)) {
  paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operationOf(name, route) };
}

export const OPENAPI = {
  openapi: '3.1.0',
  info: { title: 'Sheaf', version },
  servers: [{ url: API_BASE }],
  security: [{ bearer: [] }, { key: [] }, { session: [] }],
  paths,
  components: {
    schemas: { Problem: schemaOf(problemDocument, 'output') },
    securitySchemes: {
      bearer: { type: 'http', scheme: 'bearer' },
      key: { type: 'apiKey', in: 'header', name: 'X-Api-Key' },
      session: { type: 'apiKey', in: 'cookie', name: SESSION_COOKIE },
    },
  },
};
