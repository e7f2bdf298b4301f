import { useAll } from '../api/paging.js';

/** The workflows that would take a file now. Undefined until they are known. */
export function useFileWorkflows() {
  return useAll('listWorkflows').data?.filter(
    ({ activeVersion, paused, valid, triggers }) =>
      activeVersion !== null &&
      valid &&
      !paused &&
      triggers.some(({ type }) => type === 'upload' || type === 'webhook'),
  );
}
