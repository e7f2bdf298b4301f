import { parse } from 'yaml';
import gallery from '../../../examples/gallery.json';
import type { Json } from '../../../src/core/json.js';
import { eachNode, type WorkflowFile } from '../../../src/definition/file.js';
import { sentence } from '../ui/format.js';
import { type Sample, samplesAt } from './samples.js';

/** What examples/gallery.json may say about one example. Paths are under examples/. */
interface Entry {
  title?: string;
  /** Files or folders. Each file gets a run, in this order. */
  samples?: string[];
  /** Loaded into stores before the runs. */
  rows?: { store: string; file: string; keyColumn?: string }[];
  /** For one run with no file. */
  input?: Json;
  /** Examples that this one calls or hands documents to. */
  needs?: string[];
}

export interface Example extends Omit<Entry, 'samples'> {
  id: string;
  name: string;
  title: string;
  description: string | undefined;
  source: string;
  nodeTypes: string[];
  needsConnection: boolean;
  samples: Sample[];
}

const ENTRIES: Record<string, Entry> = gallery;
const SOURCES = import.meta.glob<string>(['../../../examples/*.yaml', '!**/*.test.yaml'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

function describe(path: string, source: string): Example {
  const id = path.slice(path.lastIndexOf('/') + 1, -'.yaml'.length);
  const entry = ENTRIES[id] ?? {};
  const { name, description, nodes }: WorkflowFile = parse(source);
  const all = [...eachNode(nodes)].map(([, node]) => node);
  return {
    ...entry,
    id,
    name,
    title: entry.title ?? sentence(name.replaceAll('-', ' ')),
    description,
    source,
    nodeTypes: [...new Set(all.map(({ type }) => type))],
    needsConnection: all.some(({ config }) => config?.connection),
    samples: (entry.samples ?? []).flatMap(samplesAt),
  };
}

function rank({ id }: Example): number {
  const listed = Object.keys(ENTRIES);
  return listed.includes(id) ? listed.indexOf(id) : listed.length;
}

export const EXAMPLES = Object.entries(SOURCES)
  .map(([path, source]) => describe(path, source))
  .sort((a, b) => rank(a) - rank(b));
