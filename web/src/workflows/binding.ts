import type { ImportReport, UnboundReference, WorkflowDetail } from '../../../src/api/workflows.js';
import { isObject, type Json, setOwn } from '../../../src/core/json.js';
import { parsePath, valueAt } from '../../../src/core/path.js';
import { eachNode, type Nodes } from '../../../src/definition/file.js';
import { api } from '../api/client.js';

/** The id that the user chose for each missing thing, however many nodes refer to it. */
export type Choices = Record<string, string | null>;

export function choiceKey({ kind, name }: UnboundReference): string {
  return `${kind}:${name}`;
}

export async function bindChoices(
  { workflow, unbound }: ImportReport,
  choices: Choices,
): Promise<WorkflowDetail> {
  if (!Object.values(choices).some(Boolean)) return workflow;
  const file = structuredClone(workflow.file);
  const nodes = new Map(eachNode(file.nodes as Nodes));
  for (const reference of unbound) {
    const id = choices[choiceKey(reference)];
    const path = parsePath(reference.field) ?? [];
    const holder = valueAt(nodes.get(reference.node) as Json, path.slice(0, -1));
    if (id && isObject(holder)) setOwn(holder, String(path.at(-1)), id);
  }
  return api.saveWorkflow({ params: { slug: workflow.slug }, body: { file } });
}
