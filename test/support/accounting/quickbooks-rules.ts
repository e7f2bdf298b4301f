import { cents, Refusal, taxOf, total } from './service.js';

const DOCUMENT =
  'VendorRef DocNumber TxnDate CurrencyRef APAccountRef Line LinkedTxn PrivateNote GlobalTaxCalculation TxnTaxDetail TotalAmt';
const names = (text) => text.split(' ');

/** For each entity, its fields and those that a query can filter by. */
export const ENTITIES = {
  Vendor: [
    names('DisplayName CompanyName TaxIdentifier PrimaryEmailAddr BillAddr Notes Active'),
    names('DisplayName CompanyName Active'),
  ],
  Customer: [names('DisplayName Active'), names('DisplayName Active')],
  Item: [
    names('Name Sku Type PurchaseCost IncomeAccountRef ExpenseAccountRef Active'),
    names('Name Sku Type Active'),
  ],
  Account: [names('Name AcctNum AccountType Active'), names('Name AccountType Active')],
  TaxCode: [names('Name PurchaseTaxRateList'), ['Name']],
  TaxRate: [names('Name RateValue'), ['Name']],
  Term: [names('Name DueDays'), ['Name']],
  Class: [['Name'], ['Name']],
  Preferences: [[], []],
  CompanyInfo: [[], []],
  Attachable: [[], names('AttachableRef.EntityRef.Type AttachableRef.EntityRef.value')],
  Bill: [names(`${DOCUMENT} DueDate SalesTermRef Balance`), names('DocNumber TxnDate VendorRef')],
  VendorCredit: [names(`${DOCUMENT} Balance`), names('DocNumber TxnDate VendorRef')],
  PurchaseOrder: [names(`${DOCUMENT} DueDate POStatus`), names('DocNumber TxnDate')],
};

export function fault(code, Message, Detail = Message, status = 400) {
  return new Refusal([
    status,
    { Fault: { type: 'ValidationFault', Error: [{ code, Message, Detail, element: '' }] } },
  ]);
}

const VALUE = String.raw`'(?:[^'\\]|\\.)*'|true|false`;
const CONDITION = String.raw`([\w.]+) (?:= (${VALUE})|IN \(((?:${VALUE})(?:, ?(?:${VALUE}))*)\))`;
const STATEMENT = new RegExp(
  String.raw`^SELECT \* FROM (?<name>\w+)(?: WHERE (?<where>${CONDITION}(?: AND ${CONDITION})*))?(?: ORDERBY Id)?(?: STARTPOSITION (?<start>\d+))?(?: MAXRESULTS (?<size>\d+))?$`,
  'is',
);

function valueAt(record, field) {
  if (field.startsWith('AttachableRef'))
    return record.AttachableRef[0].EntityRef[field.split('.').at(-1).toLowerCase()];
  return record[field]?.value ?? record[field];
}

export function runQuery(tables, statement) {
  const { name, where = '', start = 1, size = 100 } = STATEMENT.exec(statement)?.groups ?? {};
  if (!name) throw fault('4000', 'Error parsing query');
  if (!ENTITIES[name] || size < 1 || size > 1000)
    throw fault('4001', 'Invalid query', `Invalid context declaration: ${name}`);
  let rows = where.includes('Active') ? tables[name] : tables[name].filter(({ Active }) => Active !== false);
  for (const [, field, one, several] of where.matchAll(new RegExp(CONDITION, 'gis'))) {
    if (field !== 'Id' && !ENTITIES[name][1].includes(field)) {
      throw fault('4001', 'Invalid query', `property '${field}' is not queryable`);
    }
    const values = (one ?? several)
      .match(new RegExp(VALUE, 'gs'))
      .map((text) => text.replace(/^'|'$/g, '').replace(/\\(.)/gs, '$1').toLowerCase());
    rows = rows.filter((row) => values.includes(String(valueAt(row, field)).toLowerCase()));
  }
  const page = rows.slice(start - 1, start - 1 + Number(size));
  return page.length === 0 ? {} : { [name]: page, startPosition: Number(start), maxResults: page.length };
}

function referred(tables, name, reference) {
  if (!reference) throw fault('2020', 'Required param missing', `Required parameter ${name}Ref is missing`);
  const record = tables[name].find(({ Id }) => Id === reference.value);
  if (!record) throw fault('2500', 'Invalid Reference Id', `${name} element id ${reference.value} not found`);
  if (record.Active === false)
    throw fault('610', 'Object Not Found', 'Something you use has been made inactive');
  return record;
}

export function rateOfLine(tables, line) {
  const { TaxCodeRef } = line[line.DetailType];
  if (!TaxCodeRef) return null;
  const [{ TaxRateRef }] = referred(tables, 'TaxCode', TaxCodeRef).PurchaseTaxRateList.TaxRateDetail;
  return referred(tables, 'TaxRate', TaxRateRef).RateValue;
}

function checkedLine(tables, line, index) {
  const detail = line[line.DetailType];
  if (!detail || typeof line.Amount !== 'number')
    throw fault('2020', 'Required param missing', 'Line.Amount or its detail');
  const unknown = Object.keys(line).find(
    (field) => ![line.DetailType, ...names('Id DetailType Amount Description LinkedTxn')].includes(field),
  );
  if (unknown) throw fault('2010', 'Request has invalid or unsupported property', `Property Name:${unknown}`);
  if (line.DetailType === 'AccountBasedExpenseLineDetail') referred(tables, 'Account', detail.AccountRef);
  else if (!referred(tables, 'Item', detail.ItemRef).ExpenseAccountRef)
    throw fault('6000', 'The item has no expense account');
  if (detail.Qty !== undefined && cents(detail.Qty * detail.UnitPrice) !== cents(line.Amount)) {
    throw fault('6070', 'Amount is not equal to UnitPrice * Qty');
  }
  for (const { TxnId, TxnLineId } of line.LinkedTxn ?? []) {
    if (!TxnLineId) throw fault('2020', 'Required param missing', 'TxnLineId');
    const order = referred(tables, 'PurchaseOrder', { value: TxnId });
    referred(order, 'Line', { value: TxnLineId });
  }
  return { ...line, Id: String(index + 1), Amount: cents(line.Amount) };
}

function checkedDocument(tables, name, record) {
  referred(tables, 'Vendor', record.VendorRef);
  if (name === 'PurchaseOrder') referred(tables, 'Account', record.APAccountRef);
  if (!record.Line?.length)
    throw fault('2020', 'Required param missing', 'Required parameter Line is missing');
  if (record.DocNumber?.length > 21)
    throw fault('2050', 'String length is longer than supported', 'DocNumber, Max:21');
  const Line = record.Line.map((line, index) => checkedLine(tables, line, index));
  const lines = Line.map((line) => ({ amount: line.Amount, taxRate: rateOfLine(tables, line) }));
  if (lines.some(({ taxRate }) => taxRate !== null) && !record.GlobalTaxCalculation) {
    throw fault('6000', 'A business validation error has occurred', 'GlobalTaxCalculation is needed');
  }
  const included = record.GlobalTaxCalculation === 'TaxInclusive';
  const TotalTax = taxOf(lines, included);
  const TotalAmt = total([...lines.map(({ amount }) => amount), included ? 0 : TotalTax]);
  if (TotalAmt < 0)
    throw fault('6000', 'A business validation error has occurred', 'Enter a total that is 0 or greater');
  const { MultiCurrencyEnabled, HomeCurrency } = tables.Preferences[0].CurrencyPrefs;
  if (MultiCurrencyEnabled && !record.CurrencyRef)
    throw fault('2020', 'Required param missing', 'CurrencyRef');
  const state = name === 'PurchaseOrder' ? { POStatus: record.POStatus ?? 'Open' } : { Balance: TotalAmt };
  const CurrencyRef = MultiCurrencyEnabled ? record.CurrencyRef : HomeCurrency;
  return { ...record, ...state, Line, TotalAmt, TxnTaxDetail: { TotalTax }, CurrencyRef };
}

/** The record as QuickBooks would store it. It accepts a document number twice, as some companies do. */
export function checked(tables, name, record) {
  const unknown = Object.keys(record).find(
    (field) => !['Id', 'SyncToken', ...ENTITIES[name][0]].includes(field),
  );
  if (unknown) throw fault('2010', 'Request has invalid or unsupported property', `Property Name:${unknown}`);
  if (ENTITIES[name][0].includes('Line')) return checkedDocument(tables, name, record);
  const field = ENTITIES[name][0][0];
  if (!record[field]) throw fault('2020', 'Required param missing', `Required parameter ${field} is missing`);
  const rivals = field === 'DisplayName' ? [...tables.Vendor, ...tables.Customer] : tables[name];
  if (
    rivals.some(
      (other) => other.Id !== record.Id && other[field].toLowerCase() === record[field].toLowerCase(),
    )
  ) {
    throw fault('6240', 'Duplicate Name Exists Error', 'The name supplied already exists.');
  }
  return record;
}
