import type { Json, JsonObject } from '../../../../src/core/json.js';
import type { FieldKind } from '../../../../src/definition/fields.js';
import { edgesInto, type NodeFile, type Nodes, type WorkflowFile } from '../../../../src/definition/file.js';
import { renameRoot } from '../../../../src/expressions/rename.js';
import { withEdges } from './edges.js';
import { patched } from './graph.js';
import type { Catalogue } from './ports.js';
import { mapChildren, mapFields, type Schema } from './schema.js';

/** Renames a node wherever it is named. The caller has checked that the new name is free. */
export function renameNode(file: WorkflowFile, from: string, to: string, catalogue: Catalogue): WorkflowFile {
  const renamed = (name: string) => (name === from ? to : name);
  const renameIn = (node: NodeFile): NodeFile => {
    const schema = (catalogue.get(node.type)?.config ?? {}) as Schema;
    const config =
      node.config && mapFields(schema, node.config, (value, kind) => inField(value, kind, from, to));
    const edges = edgesInto(node).map((edge) => ({ ...edge, from: renamed(edge.from) }));
    const body = node.body && renameLevel(node.body);
    return patched(withEdges(node, edges), { config: config as JsonObject | undefined, body });
  };
  const renameLevel = (level: Nodes): Nodes =>
    Object.fromEntries(Object.entries(level).map(([name, node]) => [renamed(name), renameIn(node)]));
  const places = Object.entries(file.layout ?? {}).filter(([name]) => name !== to);
  return patched(file, {
    nodes: renameLevel(file.nodes),
    output: file.output && inField(file.output, 'template', from, to),
    layout: file.layout && Object.fromEntries(places.map(([name, place]) => [renamed(name), place])),
  });
}

function inField(value: Json, kind: FieldKind, from: string, to: string): Json {
  if (typeof value !== 'string') return mapChildren(value, (child) => inField(child, kind, from, to));
  switch (kind) {
    case 'node':
      return value === from ? to : value;
    case 'script':
      return renameMember(value, 'nodes', from, to);
    case 'expression':
      return renameMember(renameRoot(value, from, to, kind), RESUME_URLS, from, to);
    case 'template':
      return renameRoot(value, from, to, kind).replace(/\{\{.*?\}\}/gs, (token) =>
        renameMember(token, RESUME_URLS, from, to),
      );
    default:
      return value;
  }
}

const RESUME_URLS = String.raw`run(?:\.resumeUrls|\[["']resumeUrls["']\])`;

/** `owner.from` and `owner["from"]`, where `owner` is a pattern. */
function renameMember(source: string, owner: string, from: string, to: string): string {
  const pattern = new RegExp(String.raw`(?<![\w.$])(${owner}(?:\??\.|\[["']))(\w+)`, 'g');
  return source.replace(pattern, (whole, before, name) => (name === from ? before + to : whole));
}
