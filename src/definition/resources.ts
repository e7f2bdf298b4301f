import type { JsonObject } from '../core/json.js';
import type { ResourceKind } from './fields.js';

export interface Resource {
  id: string;
  name: string;
  slug?: string;
  /** A store's value schema. */
  schema?: JsonObject;
  /** A connection's type. */
  type?: string;
}

/** What exists in the workspace that a workflow may refer to. */
export type Resources = Record<ResourceKind, readonly Resource[]>;

export const NO_RESOURCES: Resources = { store: [], connection: [], workflow: [] };

/**
 * Everything that a reference could mean: one resource, none, or several that share a name. A name comes
 * before a slug because exports use names, and after a rename the old slug may equal another's name.
 */
export function candidatesFor<T extends Resource>(reference: string, resources: readonly T[]): T[] {
  for (const key of ['id', 'name', 'slug'] as const) {
    const found = resources.filter((resource) => resource[key] === reference);
    if (found.length > 0) return found;
  }
  return [];
}

/** Among several of one name, the one whose slug is that very text still has an address of its own. */
export function findResource<T extends Resource>(reference: string, resources: readonly T[]): T | undefined {
  const candidates = candidatesFor(reference, resources);
  return candidates.length === 1 ? candidates[0] : candidates.find(({ slug }) => slug === reference);
}
