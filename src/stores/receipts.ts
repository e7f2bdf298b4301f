import { SheafError } from '../core/errors.js';
import type { Transaction } from '../db/database.js';
import type { Sql } from '../db/dialect.js';
import { query } from '../db/query.js';

/** Stands for one write by one step of a retry chain. It commits with that write. */
export interface Receipt {
  chainId: string;
  fingerprint: string;
}

const insertReceipt = query((db, receipt: Receipt) =>
  db
    .insertInto('store_receipts')
    .values({ chain_id: receipt.chainId, fingerprint: receipt.fingerprint })
    .onConflict((conflict) => conflict.doNothing()),
);
const deleteChain = (db: Sql, { chainId }: Pick<Receipt, 'chainId'>) =>
  db.deleteFrom('store_receipts').where('chain_id', '=', chainId);
const deleteReceipts = query(deleteChain);
const deleteReceipt = query((db, receipt: Receipt) =>
  deleteChain(db, receipt).where('fingerprint', '=', receipt.fingerprint),
);
const selectReceipt = query((db, receipt: Receipt) =>
  db
    .selectFrom('store_receipts')
    .select('fingerprint')
    .where('chain_id', '=', receipt.chainId)
    .where('fingerprint', '=', receipt.fingerprint),
);

/** Makes a write unless the chain has already committed it, in which case there is no result. */
export async function writeOnce<T>(tx: Transaction, receipt: Receipt, write: () => Promise<T>) {
  if ((await tx.run(insertReceipt, receipt)) === 0) return undefined;
  try {
    return { result: await write() };
  } catch (error) {
    // A refused write was not made, so a retry must be free to make it.
    if (error instanceof SheafError) await dropReceipt(tx, receipt);
    throw error;
  }
}

export async function dropReceipt(tx: Transaction, receipt: Receipt): Promise<void> {
  await tx.run(deleteReceipt, receipt);
}

export async function isCommitted(tx: Transaction, receipt: Receipt): Promise<boolean> {
  return (await tx.first(selectReceipt, receipt)) !== undefined;
}

export async function forgetReceipts(tx: Transaction, chainId: string): Promise<void> {
  await tx.run(deleteReceipts, { chainId });
}
