import fs from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { nodeReference } from '../scripts/node-reference.js';
import { fileSchema } from '../src/definition/file-schema.js';
import { readSource } from '../src/definition/source.js';
import { NODES } from '../src/nodes/registry.js';
import { chain, get, loop } from './support/flows.js';

const words = (markdown) => markdown.replace(/[\s\\-]+/g, '');

test('the node reference is up to date (npm run docs)', () => {
  expect(words(fs.readFileSync('docs/nodes.md', 'utf8'))).toBe(words(nodeReference()));
});

test('the JSON Schema for editors accepts every example, and finds a slip inside a loop body', () => {
  const check = new Ajv({ strict: false, logger: false }).compile(fileSchema(NODES));
  const examples = fs.readdirSync('examples').filter((name) => /^[^.]+\.yaml$/.test(name));
  expect(examples.length).toBeGreaterThan(2);
  for (const name of examples) {
    check(readSource(fs.readFileSync(`examples/${name}`, 'utf8')).value);
    expect(check.errors, name).toBeNull();
  }
  expect(check(chain({ each: loop('payload', { read: get() }) }))).toBe(true);
  expect(check(chain({ each: loop('payload', { read: get({ operation: 'newest' }) }) }))).toBe(false);
});

test('every link between the pages of the manual leads somewhere', () => {
  const pages = [
    'README.md',
    ...fs
      .readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ];
  const broken = pages.flatMap((page) =>
    [...fs.readFileSync(page, 'utf8').matchAll(/\]\(([\w./-]+)(#[^)]*)?\)/g)]
      .filter(([, target]) => !fs.existsSync(new URL(target, new URL(`../${page}`, import.meta.url))))
      .map(([, target]) => `${page}: ${target}`),
  );
  expect(broken).toEqual([]);
});
