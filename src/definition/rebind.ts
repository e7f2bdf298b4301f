import { isObject, type Json, type Path } from '../core/json.js';
import { valueAt } from '../core/path.js';
import type { Catalogue } from './descriptor.js';
import type { ResourceKind } from './fields.js';
import { eachNode, type Nodes } from './file.js';
import { fieldsIn } from './schema-walk.js';

export interface ResourceUse {
  kind: ResourceKind;
  reference: string;
  node: string;
  /** Within the node's config. */
  path: Path;
  connectionTypes: string[] | undefined;
}

export function resourceUses(nodes: Nodes, catalogue: Catalogue): ResourceUse[] {
  const uses: ResourceUse[] = [];
  for (const [node, { type, config }] of eachNode(nodes)) {
    const schema = catalogue.get(type)?.config;
    for (const { kind, path, value, connectionTypes } of schema ? fieldsIn(schema, config ?? {}) : []) {
      const isResource = kind === 'store' || kind === 'connection' || kind === 'workflow';
      if (isResource && typeof value === 'string' && value !== '')
        uses.push({ kind, reference: value, node, path, connectionTypes });
    }
  }
  return uses;
}

/** A copy of the nodes with each reference replaced: names by ids on saving, and ids by names on export. */
export function rebind(nodes: Nodes, catalogue: Catalogue, replace: (use: ResourceUse) => string): Nodes {
  // Not structuredClone, which would keep the sharing that YAML anchors make.
  const copy: Nodes = JSON.parse(JSON.stringify(nodes));
  const byName = new Map(eachNode(copy));
  for (const use of resourceUses(copy, catalogue)) {
    const holder = valueAt(byName.get(use.node)?.config as Json, use.path.slice(0, -1));
    if (isObject(holder)) holder[String(use.path.at(-1))] = replace(use);
  }
  return copy;
}
