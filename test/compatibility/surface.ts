import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { z } from 'zod';
import { ROUTES } from '../../src/api/route-table.js';
import { program } from '../../src/cli/program.js';
import { fileShape, nodeShape } from '../../src/definition/file.js';
import { FILTERS } from '../../src/expressions/filters/catalogue.js';
import { openSheaf } from '../../src/index.js';
import { NODES } from '../../src/nodes/registry.js';

export const SURFACE_FILE = new URL('surface.txt', import.meta.url);

/** The path of every field in a JSON Schema, and each choice as `path=choice`. */
function* namesIn(schema, at) {
  if (typeof schema !== 'object') return;
  for (const choice of schema.enum ?? ('const' in schema ? [schema.const] : [])) yield `${at}=${choice}`;
  for (const [name, inner] of Object.entries(schema.properties ?? {})) {
    yield `${at}.${name}`;
    yield* namesIn(inner, `${at}.${name}`);
  }
  const inner = [schema.items, schema.additionalProperties, schema.anyOf, schema.oneOf, schema.allOf];
  for (const part of inner.flat()) yield* namesIn(part, at);
}

function fieldsOf(schema, at, io = 'input') {
  return schema instanceof z.ZodType
    ? [...namesIn(z.toJSONSchema(schema, { io, unrepresentable: 'any' }), at)]
    : [];
}

function* commandsOf(command, name) {
  const flags = command.options.flatMap(({ long, short, argChoices = [] }) => [
    long,
    short,
    ...argChoices.map((choice) => `${long}=${choice}`),
  ]);
  yield [
    name,
    [...command.registeredArguments.map((_, at) => `argument${at + 1}`), ...flags.filter(Boolean)],
  ];
  for (const inner of command.commands) yield* commandsOf(inner, `${name} ${inner.name()}`);
}

async function library() {
  const data = fs.mkdtempSync(path.join(os.tmpdir(), 'sheaf-surface-'));
  const sheaf = await openSheaf({ data, env: {} });
  const store = await sheaf.store('any', { schema: { type: 'object' } });
  await sheaf.close();
  fs.rmSync(data, { recursive: true });
  // Types are promises too, so the exports are read from the source.
  const source = fs.readFileSync(new URL('../../src/index.ts', import.meta.url), 'utf8');
  return [
    ['exports', [...source.matchAll(/\{([^}]*)\}/g)].flatMap(([, names]) => names.match(/\w+/g))],
    ['Sheaf', Object.keys(sheaf)],
    ['StoreHandle', Object.keys(store)],
  ];
}

/** All that programs and workflow files can depend on by name, as the names that each subject has. */
export async function currentSurface() {
  const subjects = [
    ...Object.values(ROUTES).map(({ method, path, query, body, reply }) => [
      `${method} ${path}`,
      [...fieldsOf(query, 'query'), ...fieldsOf(body, 'body'), ...fieldsOf(reply, '', 'output')],
    ]),
    ...commandsOf(program, 'sheaf'),
    ['workflow file', [...fieldsOf(fileShape, ''), ...fieldsOf(nodeShape, 'node')]],
    ...[...NODES.values()].map(({ type, config }) => [`node ${type}`, fieldsOf(config, '')]),
    ['filters', [...FILTERS.keys()]],
    ...(await library()),
  ];
  return new Map(
    subjects.map(([subject, names]) => [
      subject,
      [...new Set(names.map((name) => name.replaceAll(' ', '_')))],
    ]),
  );
}

export function recordedSurface() {
  const lines = fs.readFileSync(SURFACE_FILE, 'utf8').split('\n').filter(Boolean);
  return new Map(
    lines
      .map((line) => line.split(' |'))
      .map(([subject, names]) => [subject, names.split(' ').filter(Boolean)]),
  );
}

export function removals(before, now) {
  return [...before].flatMap(([subject, names]) =>
    now.has(subject)
      ? names.filter((name) => !now.get(subject).includes(name)).map((name) => `${subject}: ${name}`)
      : [subject],
  );
}
