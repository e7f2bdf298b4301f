import type { ConnectionRecord } from '../../../src/api/connections.js';
import type { NodeType } from '../../../src/api/workflows.js';
import type { Json } from '../../../src/core/json.js';
import { eachNode, type NodeFile, type WorkflowFile } from '../../../src/definition/file.js';

/** These nodes take the same config, and each is named as the type of its connection is. */
const ACCOUNTING_SYSTEMS = ['quickbooks', 'businessCentral'];

/** By the name that the example's files use. */
export type ChosenConnections = ReadonlyMap<string, Pick<ConnectionRecord, 'id' | 'type'> | undefined>;

/** Each node that names a connection. */
export function connectionUses(files: WorkflowFile[]): { name: string; node: NodeFile }[] {
  return files
    .flatMap(({ nodes }) => [...eachNode(nodes)])
    .flatMap(([, node]) =>
      typeof node.config?.connection === 'string' ? { name: node.config.connection, node } : [],
    );
}

/** For each name, the types of connection that suit every node that uses it. */
export function neededConnections(files: WorkflowFile[], catalogue: NodeType[]): Map<string, string[]> {
  const needed = new Map<string, string[]>();
  for (const { name, node } of connectionUses(files)) {
    const types = ACCOUNTING_SYSTEMS.includes(node.type)
      ? ACCOUNTING_SYSTEMS
      : typesIn(catalogue.find(({ type }) => type === node.type)?.config);
    needed.set(
      name,
      (needed.get(name) ?? [...new Set(types)]).filter((type) => types.includes(type)),
    );
  }
  return needed;
}

function typesIn(schema: Json | undefined): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  if ('connectionTypes' in schema && Array.isArray(schema.connectionTypes))
    return schema.connectionTypes.map(String);
  return Object.values(schema).flatMap(typesIn);
}

export function withConnections(file: WorkflowFile, chosen: ChosenConnections): WorkflowFile {
  // Through JSON, so that nodes which share a config through a YAML anchor each get their own.
  const copy: WorkflowFile = JSON.parse(JSON.stringify(file));
  for (const { name, node } of connectionUses([copy])) {
    const connection = chosen.get(name);
    // Blank if none is chosen: a connection that happens to have the example's name must not be used unasked.
    node.config = { ...node.config, connection: connection?.id ?? '' };
    if (connection && ACCOUNTING_SYSTEMS.includes(node.type)) node.type = connection.type;
  }
  return copy;
}
