import type { UnboundReference } from '../api/workflows.js';
import type { Author } from '../audit/audit.js';
import { formatPath } from '../core/path.js';
import type { WorkflowFile } from '../definition/file.js';
import { InvalidWorkflowError } from '../definition/problem.js';
import { rebind } from '../definition/rebind.js';
import { candidatesFor, type Resources } from '../definition/resources.js';
import type { Stores } from '../stores/stores.js';
import { settleDeclaredStores } from './declared-stores.js';
import { type Desk, WorkflowEditor } from './editing.js';
import { savableFile } from './savable.js';

export interface ImportRequest {
  source: string;
  name?: string | undefined;
  createStores: boolean;
}

/** Makes a new workflow from a file that may come from another workspace. */
export async function importWorkflow(desk: Desk & { stores: Stores }, by: Author, request: ImportRequest) {
  const { db, workflows } = desk;
  const file = await readFile(desk, request.source);
  const editor = new WorkflowEditor(desk, by);
  return db.transaction(async (tx) => {
    const row = await editor.add(tx, request.name ?? (await editor.freeName(tx, file.name)));
    const stores = await settleDeclaredStores(tx, desk.stores, by.workspaceId, file, request);
    const existing = await workflows.resources(tx, by.workspaceId);
    // A workflow that calls itself does so under the name in its file, whatever it is called here.
    const others = existing.workflow.filter(({ id, name }) => id !== row.id && name !== file.name);
    const resources = { ...existing, workflow: [...others, { id: row.id, name: file.name }] };
    const { nodes, unbound } = bindByName(desk, file, resources);
    const saved = await workflows.save(tx, row, { ...file, nodes, stores: undefined }, { by: by.name });
    return { workflow: await editor.noted(tx, 'import', saved.workflow), unbound, stores };
  });
}

async function readFile({ workflows }: Desk, text: string): Promise<WorkflowFile> {
  const { readSource } = await import('../definition/source.js');
  const { value = null, problems, locate } = readSource(text);
  if (problems.length > 0) throw new InvalidWorkflowError('The file', problems);
  return savableFile(value, workflows.catalogue, locate);
}

function bindByName({ workflows }: Desk, file: WorkflowFile, resources: Resources) {
  const unbound: UnboundReference[] = [];
  const nodes = rebind(file.nodes, workflows.catalogue, ({ kind, reference, node, path }) => {
    const [first, second] = candidatesFor(reference, resources[kind]);
    if (first && !second) return first.id;
    const field = formatPath(['config', ...path]);
    unbound.push({ kind, name: reference, node, field, reason: first ? 'ambiguous' : 'missing' });
    return '';
  });
  return { nodes, unbound };
}
