import { chain, node, step } from '../flows.js';
import { allowing } from '../http-fake.js';
import { sandbox } from '../sandbox.js';
import { accountingFake } from './fakes.js';

export const SCAN = { name: 'HP: 204.txt', bytes: 'Invoice HP-204' };

/** A sandbox that is connected to a company with one vendor and one account, and a bill for them of 131.65. */
export async function company(type, dialect = 'sqlite', { rates = [19, 7], ...options } = {}) {
  const books = await accountingFake(type, { currency: 'EUR' });
  const box = await sandbox(dialect, { env: allowing(books), ...options });
  const connection = await books.connectIn(box);
  const vendorId = books.addVendor({ name: "O'Hara & Sons", taxId: 'DE811907980' });
  const accountId = books.addAccount({ name: 'Supplies', number: '6100' });
  const taxCodeIds = rates.map((rate) => books.addTaxCode({ rate }));
  const bill = {
    vendorId,
    accountId,
    number: 'HP-204',
    date: '2026-03-02',
    dueDate: null,
    currency: 'EUR',
    lines: [
      { sku: 'A-6', description: 'Paper', quantity: 3, unit: 'box', unitPrice: 20, amount: 60, taxRate: 19 },
      { sku: null, description: 'Manuals', quantity: 4, unitPrice: 12.5, amount: 45, taxRate: 7 },
    ],
    charges: [{ description: 'Freight', amount: 10.17, taxRate: 19 }],
    tax: 16.48,
  };
  const flow = (config, rest?) => chain({ books: node(type, { connection: 'Books', ...config }, rest) });
  /** A workflow that creates a bill from its input. */
  const posting = (config = {}, rest?) =>
    flow({ operation: 'create', entity: 'bill', data: '{{payload}}', ...config }, rest);
  /** Runs to the end, and gives the node's step. */
  const finish = async (workflow, payload = {}, request = {}) =>
    step(await box.fastForward(await box.start(workflow, payload, request)), 'books');
  const call = (operation, entity, config = {}) => finish(flow({ operation, entity, ...config }));
  return { books, box, connection, vendorId, accountId, taxCodeIds, bill, flow, posting, finish, call };
}

/** True for the first `count` requests that pass `test`. */
export function first(count, test = (_request) => true) {
  let left = count;
  return (request) => test(request) && left-- > 0;
}

export const isCreate = ({ method, path }) => method === 'POST' && /\/(bill|purchaseInvoices)$/.test(path);
