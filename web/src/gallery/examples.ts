import { parse } from 'yaml';
import gallery from '../../../examples/gallery.json';
import type { Json } from '../../../src/core/json.js';
import type { WorkflowFile } from '../../../src/definition/file.js';
import { sentence } from '../ui/format.js';
import { type Sample, samplesAt } from './samples.js';

/** What examples/gallery.json may say about one example. docs/app.md describes each key. */
interface Entry {
  title?: string;
  group?: string;
  needs?: string[];
  connections?: Record<string, string>;
  samples?: (string | { workflow: string; path: string })[];
  rows?: { store: string; file: string; keyColumn?: string }[];
  input?: Json;
}

export interface Part {
  /** The file's name, without `.yaml`. */
  id: string;
  file: WorkflowFile;
}

export interface Example extends Pick<Entry, 'connections' | 'rows' | 'input'> {
  id: string;
  title: string;
  group: string;
  description: string | undefined;
  /** In the order of adding. The example's own file is the last. */
  parts: Part[];
  samples: (Sample & { part: string })[];
}

const ENTRIES: Record<string, Entry> = gallery;
const SOURCES = import.meta.glob<string>(['../../../examples/*.yaml', '!**/*.test.yaml'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const FILES = new Map<string, WorkflowFile>(
  Object.entries(SOURCES).map(([path, source]) => [path.replace(/^.*\/|\.yaml$/g, ''), parse(source)]),
);

function withNeeds(id: string): string[] {
  return [...new Set([...(ENTRIES[id]?.needs ?? []).flatMap(withNeeds), id])];
}

function fileOf(id: string): WorkflowFile {
  const file = FILES.get(id);
  if (!file) throw new Error(`The gallery names examples/${id}.yaml, which does not exist.`);
  return file;
}

function describe(id: string): Example {
  const { title, group = 'Basics', samples = [], ...entry } = ENTRIES[id] ?? {};
  const { name, description } = fileOf(id);
  return {
    ...entry,
    id,
    title: title ?? sentence(name.replaceAll('-', ' ')),
    group,
    description,
    parts: withNeeds(id).map((id) => ({ id, file: fileOf(id) })),
    samples: samples.flatMap((given) => {
      const { workflow, path } = typeof given === 'string' ? { workflow: id, path: given } : given;
      return samplesAt(path).map((sample) => ({ ...sample, part: workflow }));
    }),
  };
}

const LISTED = Object.keys(ENTRIES);
const MENTIONED = new Set(LISTED.flatMap(withNeeds));

export const EXAMPLES = [...LISTED, ...[...FILES.keys()].filter((id) => !MENTIONED.has(id))].map(describe);
