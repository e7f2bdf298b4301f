import { useAll } from '../api/paging.js';

/** Records refer to a workflow by its id or its slug, and people know it by its name. */
export function useWorkflowName(): (idOrSlug: string) => string | undefined {
  const workflows = useAll('listWorkflows').data;
  return (idOrSlug) => workflows?.find(({ id, slug }) => id === idOrSlug || slug === idOrSlug)?.name;
}

export function WorkflowName({ slug }: { slug: string }) {
  return useWorkflowName()(slug) ?? slug;
}
