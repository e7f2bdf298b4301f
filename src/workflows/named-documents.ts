import type { Reader } from '../db/database.js';
import type { Catalogue } from '../definition/descriptor.js';
import { eachNode } from '../definition/file.js';
import { fieldsIn } from '../definition/schema-walk.js';
import { getVersion, listWorkflows } from './workflow-rows.js';

/** The ids of the documents, such as a class's samples, that the active and the latest versions name. */
export async function namedDocuments(
  db: Reader,
  workspaceId: string,
  catalogue: Catalogue,
): Promise<string[]> {
  const ids = new Set<string>();
  for (const workflow of await listWorkflows(db, workspaceId)) {
    for (const version of new Set([
      workflow.latest_version,
      workflow.active_version ?? workflow.latest_version,
    ])) {
      const { behaviour } = await getVersion(db, workflow, version);
      const fields = [...eachNode(behaviour.nodes)].flatMap(([, { type, config }]) => {
        const schema = catalogue.get(type)?.config;
        return schema ? [...fieldsIn(schema, config ?? {})] : [];
      });
      for (const { kind, value } of fields) if (kind === 'document') ids.add(String(value));
    }
  }
  return [...ids];
}
