import type { Editor } from './editor.js';

/** Stands in the address of a workflow that is not saved yet. No slug has a tilde. */
export const DRAFT = '~draft';

export function addressOf({ state: { workflow } }: Editor): string {
  return `/workflows/${workflow?.slug ?? DRAFT}`;
}
