import type { Transaction } from '../db/database.js';
import type { WorkflowFile } from '../definition/file.js';
import { candidatesFor, findResource } from '../definition/resources.js';
import { differences } from '../stores/definition.js';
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
  const changes: StoreChange[] = [];
  for (const [name, declared] of Object.entries(file.stores ?? {})) {
    const existing = await stores.list(workspaceId, tx);
    const store = findResource(name, existing);
    const parts = store ? differences(declared, store) : [];
    if (candidatesFor(name, existing).length === 0) {
      if (policy.createStores) await stores.create(tx, workspaceId, { name, ...declared });
      changes.push({ store: name, action: policy.createStores ? 'created' : 'missing', parts });
    } else if (store && parts.length > 0 && policy.updateStores) {
      const { needsScrub } = await stores.update(tx, store, { retention: {}, ...declared });
      changes.push({ store: name, action: 'updated', parts, needsScrub });
    } else if (parts.length > 0) {
      changes.push({ store: name, action: 'differs', parts });
    }
  }
  return changes;
}
