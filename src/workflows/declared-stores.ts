import type { Transaction } from '../db/database.js';
import type { WorkflowFile } from '../definition/file.js';
import { candidatesFor, findResource } from '../definition/resources.js';
import type { StoreDeclaration } from '../definition/store-declaration.js';
import { differences } from '../stores/definition.js';
import type { Store } from '../stores/store.js';
import type { Stores } from '../stores/stores.js';

/** What became of a store that a file declares. Nothing is reported for one that exists as declared. */
export interface StoreChange {
  store: string;
  action: 'created' | 'updated' | 'differs' | 'missing';
  /** For `updated` and `differs`: schema, retention, description. */
  parts: string[];
  needsScrub?: boolean;
}

export interface StorePolicy {
  createStores?: boolean | undefined;
  updateStores?: boolean | undefined;
}

export async function settleDeclaredStores(
  tx: Transaction,
  stores: Stores,
  workspaceId: string,
  file: WorkflowFile,
  policy: StorePolicy,
): Promise<StoreChange[]> {
  const changes: (StoreChange | undefined)[] = [];
  for (const [name, declared] of Object.entries(file.stores ?? {})) {
    const existing = await stores.list(workspaceId, tx);
    const store = findResource(name, existing);
    if (store) {
      changes.push(await compare(tx, stores, store, declared, policy));
    } else if (candidatesFor(name, existing).length === 0) {
      if (policy.createStores) await stores.create(tx, workspaceId, { name, ...declared });
      changes.push({ store: name, action: policy.createStores ? 'created' : 'missing', parts: [] });
    }
  }
  return changes.filter((change) => change !== undefined);
}

async function compare(
  tx: Transaction,
  stores: Stores,
  store: Store,
  declared: StoreDeclaration,
  policy: StorePolicy,
): Promise<StoreChange | undefined> {
  const parts = differences(declared, store);
  if (parts.length === 0) return undefined;
  if (!policy.updateStores) return { store: store.name, action: 'differs', parts };
  const { needsScrub } = await stores.update(tx, store, { retention: {}, ...declared });
  return { store: store.name, action: 'updated', parts, needsScrub };
}
