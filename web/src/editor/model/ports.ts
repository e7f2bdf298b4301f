import type { NodeType, Validation } from '../../../../src/api/workflows.js';
import { DEFAULT_PORT, ERROR_PORT, type WorkflowFile } from '../../../../src/definition/file.js';
import { linksOf } from './edges.js';
import { indexOf } from './graph.js';

export type Catalogue = ReadonlyMap<string, NodeType>;

/** Each node's ports besides `error`. */
export type Ports = ReadonlyMap<string, readonly string[]>;

/** What the server reported, and any port that an edge uses: a wrong edge must be seen to be removed. */
export function portsOf(file: WorkflowFile, reported: Validation['ports']): Ports {
  const known = new Map(Object.entries(reported));
  const ports = new Map([...indexOf(file).keys()].map((name) => [name, new Set(known.get(name))]));
  for (const { from, port } of linksOf(file)) {
    if (port !== ERROR_PORT) ports.get(from)?.add(port);
  }
  const listed = (name: string, found: Set<string>) =>
    found.size > 0 || known.has(name) ? [...found].filter(Boolean) : [DEFAULT_PORT];
  return new Map([...ports].map(([name, found]) => [name, listed(name, found)]));
}
