import { cents, Refusal, taxOf, total } from './service.js';

export const NO_ID = '00000000-0000-0000-0000-000000000000';

const HEADER = 'vendorId vendorNumber postingDate currencyCode pricesIncludeTax';
const LINE = 'lineType lineObjectNumber accountId itemId description quantity taxCode';
const names = (text) => text.split(' ');

/** The fields that can be written, for each entity set. */
export const FIELDS = {
  vendors: names('number displayName taxRegistrationNumber email phoneNumber currencyCode blocked'),
  items: names('number displayName type unitCost'),
  accounts: names('number displayName'),
  taxGroups: names('code displayName'),
  paymentTerms: names('code displayName'),
  attachments: names('parentId parentType fileName'),
  purchaseInvoices: names(`${HEADER} vendorInvoiceNumber invoiceDate dueDate`),
  purchaseCreditMemos: names(`${HEADER} vendorCreditMemoNumber creditMemoDate dueDate`),
  purchaseOrders: names(`${HEADER} number orderDate requestedReceiptDate`),
};

export const DOCUMENTS = {
  purchaseInvoices: {
    lines: 'purchaseInvoiceLines',
    number: 'vendorInvoiceNumber',
    date: 'invoiceDate',
    price: 'unitCost',
  },
  purchaseCreditMemos: {
    lines: 'purchaseCreditMemoLines',
    number: 'vendorCreditMemoNumber',
    date: 'creditMemoDate',
    price: 'unitCost',
  },
  purchaseOrders: {
    lines: 'purchaseOrderLines',
    number: 'number',
    date: 'orderDate',
    price: 'directUnitCost',
  },
};

const LENGTHS = {
  number: 20,
  vendorInvoiceNumber: 35,
  vendorCreditMemoNumber: 35,
  displayName: 100,
  description: 100,
};

export function fault(code, message, status = 400) {
  return new Refusal([
    status,
    { error: { code, message: `${message}  CorrelationId:  ${crypto.randomUUID()}.` } },
  ]);
}

/** The fields as they are stored. */
export function checked(allowed, fields) {
  const stored = Object.entries(fields).map(([field, value]) => {
    if (!allowed.includes(field))
      throw fault('BadRequest', `The property '${field}' does not exist or is read-only.`);
    if (value?.length > LENGTHS[field]) {
      throw fault(
        'Application_StringExceededLength',
        `The length of ${field} must be at most ${LENGTHS[field]}.`,
      );
    }
    return [field, /number$/i.test(field) && LENGTHS[field] ? value.toUpperCase() : value];
  });
  return Object.fromEntries(stored);
}

export function related(rows, what, id, number) {
  const record = rows.find((row) => (id ? row.id === id : (row.number ?? row.code) === number));
  if (!record) throw fault('Internal_InvalidTableRelation', `The ${what} ${id ?? number} cannot be found.`);
  return record;
}

export function checkedLine(tables, set, given) {
  const { price } = DOCUMENTS[set];
  const line = checked([...names(LINE), price], given);
  if (line.itemId && line.accountId)
    throw fault('Application_DialogException', 'Give an item or an account, not both.');
  const isItem = Boolean(line.itemId) || line.lineType === 'Item';
  const rows = isItem ? tables.items : tables.accounts;
  const { id } = related(
    rows,
    isItem ? 'item' : 'account',
    line.itemId ?? line.accountId,
    line.lineObjectNumber,
  );
  if (line.taxCode) related(tables.taxGroups, 'tax code', undefined, line.taxCode);
  const ids = { id: crypto.randomUUID(), itemId: isItem ? id : NO_ID, accountId: isItem ? NO_ID : id };
  return { ...line, ...ids, amountExcludingTax: cents(line.quantity * line[price]) };
}

export function totalsOf(lines, included) {
  const totalTaxAmount = taxOf(lines, included);
  return {
    totalTaxAmount,
    totalAmountIncludingTax: total([...lines.map(({ amount }) => amount), included ? 0 : totalTaxAmount]),
  };
}

const TERM = String.raw`(\w+) eq ('(?:[^']|'')*'|[\w.:-]+)`;
const CLAUSE = String.raw`${TERM}|\(${TERM}(?: or ${TERM})*\)`;
const FILTER = new RegExp(`^(?:${CLAUSE})(?: and (?:${CLAUSE}))*$`);

/** Holds a filter to OData's types: text in quotes, and ids, dates and numbers bare. */
export function matching(rows, set, filter) {
  if (!filter) return rows;
  if (!FILTER.test(filter)) throw fault('BadRequest', 'Syntax error in the filter.');
  let found = rows;
  for (const [clause] of filter.matchAll(new RegExp(CLAUSE, 'g'))) {
    const terms = [...clause.matchAll(new RegExp(TERM, 'g'))];
    const [[, field]] = terms;
    if (terms.some((term) => term[1] !== field))
      throw fault('BadRequest_MethodNotImplemented', "'or' across fields", 501);
    if (![...FIELDS[set], 'id', 'number', 'status'].includes(field)) {
      throw fault('BadRequest', `Could not find a property named '${field}'.`);
    }
    const values = terms.map(([, , literal]) => {
      const isText = literal.startsWith("'");
      if (isText === /^id$|Id$|Date$|Cost$/.test(field))
        throw fault('BadRequest', 'A binary operator with incompatible types was detected.');
      return isText ? literal.slice(1, -1).replaceAll("''", "'") : literal;
    });
    found = found.filter((row) => values.includes(String(row[field])));
  }
  return found;
}
