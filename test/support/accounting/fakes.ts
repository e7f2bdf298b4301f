import { FakeBusinessCentral } from './business-central.js';
import { FakeQuickBooks } from './quickbooks.js';

const FAKES = { quickbooks: FakeQuickBooks, businessCentral: FakeBusinessCentral };

/** For `describe.each`. Each is the type of a node and of a connection. */
export const ACCOUNTING_SYSTEMS = Object.keys(FAKES);

/**
 * An empty company on loopback, which stops when the test ends. Put its `host` in SHEAF_ALLOW_HOSTS. Both kinds
 * have what `FakeService` has, and:
 *
 * - `addVendor`, `addAccount`, `addItem`, `addTaxCode` and `addOrder`, which take neutral fields and give the id
 * - `bills()` and `credits()`, which give what is posted in neutral form, and `drafts()` for what is not
 * - `isOrderClosed(number)`, and `edit(id, fields)` for a change by someone else
 */
export function accountingFake(type, { currency = 'USD' } = {}) {
  return new FAKES[type](currency).start();
}
