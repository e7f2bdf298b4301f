import type { ResourceUser } from '../api/workflows.js';
import type { Reader } from '../db/database.js';
import type { Catalogue } from '../definition/descriptor.js';
import { resourceUses } from '../definition/rebind.js';
import { getVersion, listWorkflows } from './workflow-rows.js';

/** The workflows that deleting a store or a connection would break: through their active or latest version. */
export async function workflowsUsing(
  db: Reader,
  catalogue: Catalogue,
  workspaceId: string,
  resourceId: string,
): Promise<ResourceUser[]> {
  const users: ResourceUser[] = [];
  for (const row of await listWorkflows(db, workspaceId)) {
    const nodes = new Set<string>();
    for (const version of new Set([row.active_version ?? row.latest_version, row.latest_version])) {
      const { behaviour } = await getVersion(db, row, version);
      const uses = resourceUses(behaviour.nodes, catalogue).filter(
        ({ reference }) => reference === resourceId,
      );
      for (const { node } of uses) nodes.add(node);
    }
    if (nodes.size > 0) users.push({ id: row.id, slug: row.slug, name: row.name, nodes: [...nodes] });
  }
  return users;
}
