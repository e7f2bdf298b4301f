import type { Clock } from '../core/clock.js';
import { newId } from '../core/ids.js';
import { freeSlug } from '../core/slug.js';
import type { Transaction } from '../db/database.js';
import { query } from '../db/query.js';
import type { WorkflowRow } from '../db/tables/workspaces.js';
import type { Catalogue } from '../definition/descriptor.js';
import { fileShape, type NodeFile, type Nodes, nodeShape, type WorkflowFile } from '../definition/file.js';
import { rebind } from '../definition/rebind.js';
import { findResource, type Resources } from '../definition/resources.js';
import { type Behaviour, type Bindings, getVersion, listWorkflows } from './workflow-rows.js';

/** A workflow with no version yet. It exists first so that the files saved with it can refer to it. */
export async function createWorkflowRow(tx: Transaction, workspaceId: string, name: string, clock: Clock) {
  const taken = (await listWorkflows(tx, workspaceId)).map(({ slug }) => slug);
  const row: WorkflowRow = {
    id: newId(),
    workspace_id: workspaceId,
    slug: freeSlug(name, taken),
    name,
    description: null,
    layout: null,
    latest_version: 0,
    active_version: null,
    paused: 0,
    created_at: clock.now(),
    updated_at: clock.now(),
    deleted_at: null,
  };
  await tx.run(query((db) => db.insertInto('workflows').values(row)));
  return row;
}

export async function updateWorkflowRow(tx: Transaction, row: WorkflowRow, changes: Partial<WorkflowRow>) {
  await tx.run(query((db) => db.updateTable('workflows').set(changes).where('id', '=', row.id)));
  return { ...row, ...changes };
}

/** Puts ids in place of names. A name that matches nothing stays as it is, and the version is invalid. */
export function bind(file: WorkflowFile, catalogue: Catalogue, resources: Resources) {
  const bindings: Bindings = {};
  const uncreated: NonNullable<Behaviour['stores']> = {};
  for (const [name, declaration] of Object.entries(file.stores ?? {})) {
    const store = findResource(name, resources.store);
    if (store) bindings[store.id] = { kind: 'store', name: store.name };
    else uncreated[name] = declaration;
  }
  const nodes = rebind(file.nodes, catalogue, ({ kind, reference }) => {
    const found = findResource(reference, resources[kind]);
    if (found) bindings[found.id] = { kind, name: found.name };
    return found?.id ?? reference;
  });
  const behaviour: Behaviour = {
    nodes: tidyNodes(nodes),
    output: file.output,
    concurrency:
      file.concurrency && inOrder(file.concurrency, Object.keys(fileShape.shape.concurrency.unwrap().shape)),
    stores: Object.keys(uncreated).length > 0 ? uncreated : undefined,
  };
  return { behaviour, bindings };
}

/** One order for a node's keys, so that rearranging them in a file makes no version and no diff. */
function tidyNodes(nodes: Nodes): Nodes {
  const tidy = (node: NodeFile) =>
    inOrder(
      { ...node, config: node.config ?? undefined, body: node.body && tidyNodes(node.body) },
      Object.keys(nodeShape.shape),
    );
  return Object.fromEntries(Object.entries(nodes).map(([name, node]) => [name, tidy(node)]));
}

function inOrder<T extends object>(object: T, keys: string[]): T {
  const rank = (key: string) => (keys.includes(key) ? keys.indexOf(key) : keys.length);
  return Object.fromEntries(Object.entries(object).sort(([a], [b]) => rank(a) - rank(b))) as T;
}

/** Makes a version only if the behaviour differs from the latest one's. Gives the version that holds it. */
export async function saveVersion(
  tx: Transaction,
  workflow: WorkflowRow,
  bound: { behaviour: Behaviour; bindings: Bindings },
  author: { by: string | null; at: number },
): Promise<number> {
  const [behaviour, bindings] = [JSON.stringify(bound.behaviour), JSON.stringify(bound.bindings)];
  const latest =
    workflow.latest_version > 0 ? await getVersion(tx, workflow, workflow.latest_version) : undefined;
  const unchanged = latest !== undefined && JSON.stringify(latest.behaviour) === behaviour;
  const version = workflow.latest_version + (unchanged ? 0 : 1);
  const row = {
    workflow_id: workflow.id,
    version,
    behaviour,
    bindings,
    created_at: author.at,
    created_by: author.by,
  };
  await tx.run(
    query((db) =>
      db
        .insertInto('workflow_versions')
        .values(row)
        .onConflict((conflict) => conflict.columns(['workflow_id', 'version']).doUpdateSet({ bindings })),
    ),
  );
  return version;
}
