import { z } from 'zod';
import { SheafError } from '../core/errors.js';
import { type Json, sameJson } from '../core/json.js';
import { schemaFault } from '../core/json-schema.js';
import { formatPath } from '../core/path.js';
import { faultsOf } from '../definition/faults.js';
import { type StoreDeclaration, storeDeclaration } from '../definition/store-declaration.js';
import type { Store } from './store.js';

const storeDefinition = storeDeclaration.extend({ name: z.string().trim().min(1).max(200) });

export type StoreDefinition = z.infer<typeof storeDefinition>;

export function checkedDefinition(given: StoreDefinition): StoreDefinition {
  const parsed = storeDefinition.safeParse(given);
  if (!parsed.success) {
    const faults = faultsOf(parsed.error, storeDefinition, given as Json);
    throw invalid(faults.map(({ path, message }) => `${formatPath(path)} ${message}`).join('; '));
  }
  const fault = schemaFault(parsed.data.schema);
  if (fault) throw invalid(`schema ${fault}`);
  return parsed.data;
}

function invalid(reason: string): SheafError {
  return new SheafError('invalid_store', `The store cannot be saved: ${reason.replace(/([^.?])$/, '$1.')}`);
}

/** The store as a workflow file would declare it. */
export function declarationOf({ description, schema, retention }: Store): StoreDeclaration {
  return {
    ...(description !== null && { description }),
    schema,
    ...(Object.keys(retention).length > 0 && { retention }),
  };
}

export function definitionOf(store: Store): StoreDefinition {
  return { name: store.name, ...declarationOf(store) };
}

/** The parts in which a declaration differs from the store that exists. */
export function differences(declared: StoreDeclaration, store: Store): string[] {
  const same = {
    schema: sameJson(declared.schema, store.schema),
    retention: sameJson((declared.retention ?? {}) as Json, store.retention as Json),
    description: declared.description === undefined || declared.description === store.description,
  };
  return Object.entries(same).flatMap(([part, isSame]) => (isSame ? [] : [part]));
}
