import { useAll } from '../api/paging.js';

/** Gives undefined until the list has come, and null for a workflow that is not on it. */
export function useWorkflow(id: string | null) {
  const workflows = useAll('listWorkflows').data;
  return workflows && (workflows.find((workflow) => workflow.id === id) ?? null);
}

/** People know a workflow by its name. It is found by id, since a deleted one's slug can be taken again. */
export function WorkflowName({ of }: { of: { workflowId: string | null; workflow?: string } }) {
  const found = useWorkflow(of.workflowId);
  if (found) return found.name;
  const slug = of.workflow ?? 'A workflow';
  return found === null && of.workflowId !== null ? `${slug} (deleted)` : slug;
}
