import {
  checked,
  checkedLine,
  DOCUMENTS,
  FIELDS,
  fault,
  matching,
  NO_ID,
  related,
  totalsOf,
} from './business-central-rules.js';
import { CLIENT, FakeService } from './service.js';

const COMPANY = {
  id: '5d1f0a3e-7b21-4c55-9a10-2f6c8e4b7d90',
  name: 'Harbor Works',
  displayName: 'Harbor Works',
};
const COMPANIES = '/v2.0/harbor.example/Production/api/v2.0/companies';
const RESOURCE = /^\(([\w-]+)\)\/(\w+)(?:\(([\da-f-]{36})\))?(?:\/([\w.]+))?$/;
const PARENTS = {
  'Purchase Invoice': 'purchaseInvoices',
  'Purchase Credit Memo': 'purchaseCreditMemos',
  'Purchase Order': 'purchaseOrders',
};
const ETAG = '@odata.etag';

/** Business Central at its least helpful: no request is known again, and a refused line leaves its header behind. */
export class FakeBusinessCentral extends FakeService {
  readonly type = 'businessCentral';
  readonly tables = Object.fromEntries(Object.keys(FIELDS).map((set) => [set, []]));
  private readonly rates = new Map();
  private readonly contents = new Map();
  private serial = 0;

  constructor(private readonly currency) {
    super();
    this.addAccount({ name: 'Accounts Payable', number: '2000' });
  }

  get settings() {
    return {
      ...CLIENT,
      tenant: 'harbor.example',
      company: COMPANY.name,
      baseUrl: this.url,
      tokenUrl: `${this.url}/token`,
    };
  }

  add(set, fields) {
    return this.insert(set, JSON.parse(JSON.stringify(fields))).id;
  }

  addVendor({ name, taxId }) {
    return this.add('vendors', { displayName: name, taxRegistrationNumber: taxId ?? '', blocked: '_x0020_' });
  }

  addAccount({ name, number }) {
    return this.add('accounts', { displayName: name, number });
  }

  addItem({ name, sku }) {
    return this.add('items', { displayName: name, number: sku });
  }

  addTaxCode({ rate, name = `VAT ${rate}%` }) {
    const code = `T${++this.serial}`;
    this.rates.set(code, rate);
    return this.add('taxGroups', { code, displayName: name });
  }

  addOrder({ vendorId, number, lines }) {
    const accountId = this.tables.accounts[0].id;
    const purchaseOrderLines = lines.map(({ description, quantity, unitPrice }) => ({
      accountId,
      description,
      quantity,
      directUnitCost: unitPrice,
    }));
    return this.add('purchaseOrders', { vendorId, number, purchaseOrderLines });
  }

  edit(id, fields) {
    this.change(
      Object.values(this.tables)
        .flat()
        .find((record) => record.id === id),
      fields,
    );
  }

  bills = () => this.neutral('purchaseInvoices', false);
  credits = () => this.neutral('purchaseCreditMemos', false);
  drafts = () => [...this.neutral('purchaseInvoices', true), ...this.neutral('purchaseCreditMemos', true)];
  isOrderClosed = (number) =>
    !this.tables.purchaseOrders.some((order) => order.number === number.toUpperCase());

  private linesOf(set, record) {
    return record[DOCUMENTS[set].lines].map((line) => ({
      description: line.description ?? null,
      amount: line.amountExcludingTax,
      accountId: line.accountId === NO_ID ? null : line.accountId,
      itemId: line.itemId === NO_ID ? null : line.itemId,
      taxRate: this.rates.get(line.taxCode) ?? null,
    }));
  }

  private neutral(set, isDraft) {
    const records = this.tables[set].filter(({ status }) => (status === 'Draft') === isDraft);
    return records.map((record) => ({
      id: record.id,
      vendorId: record.vendorId,
      number: record[DOCUMENTS[set].number] ?? null,
      date: record[DOCUMENTS[set].date] ?? null,
      dueDate: record.dueDate ?? null,
      currency: record.currencyCode,
      total: this.shown(set, record).totalAmountIncludingTax,
      tax: this.shown(set, record).totalTaxAmount,
      lines: this.linesOf(set, record),
      attachments: this.tables.attachments
        .filter(({ parentId }) => parentId === record.id)
        .map(({ id, fileName }) => ({ fileName, bytes: this.contents.get(id) })),
    }));
  }

  private shown(set, record, expand?) {
    if (!DOCUMENTS[set]) return record;
    const { [DOCUMENTS[set].lines]: _, ...header } = record;
    return {
      ...(expand === DOCUMENTS[set].lines ? record : header),
      ...totalsOf(this.linesOf(set, record), record.pricesIncludeTax),
    };
  }

  protected answer(request) {
    const { path, query, method } = request;
    if (path === '/token') return this.token(request);
    if (!this.isSignedIn(request))
      throw fault(
        'Authentication_InvalidCredentials',
        'The server has rejected the client credentials.',
        401,
      );
    if (path === COMPANIES) return [200, { value: [COMPANY] }];
    const [, company, set, id, action] = RESOURCE.exec(path.replace(COMPANIES, '')) ?? [];
    if (!FIELDS[set])
      throw fault('BadRequest_NotFound', 'No HTTP resource was found that matches the request URI.', 404);
    if (company !== COMPANY.id) throw fault('Internal_CompanyNotFound', 'The company does not exist.', 404);
    if (!id)
      return method === 'GET'
        ? this.list(set, request)
        : [201, this.shown(set, this.insert(set, request.json()))];
    const record = this.tables[set].find((row) => row.id === id);
    if (!record) throw fault('Internal_RecordNotFound', 'The record does not exist.', 404);
    if (method === 'GET') return [200, this.shown(set, record, query.get('$expand'))];
    return action === 'Microsoft.NAV.post'
      ? this.post(set, record)
      : this.alter(set, record, action, request);
  }

  private list(set, { path, query, headers }) {
    const rows = matching(this.tables[set], set, query.get('$filter'));
    const start = Number(query.get('$skiptoken'));
    const end = start + Number(/maxpagesize=(\d+)/.exec(headers.prefer)?.[1] ?? 20_000);
    const next = new URLSearchParams({ ...Object.fromEntries(query), $skiptoken: end });
    const value = rows.slice(start, end).map((row) => this.shown(set, row, query.get('$expand')));
    return [200, { value, ...(end < rows.length && { '@odata.nextLink': `${this.url}${path}?${next}` }) }];
  }

  private insert(set, given) {
    const names = DOCUMENTS[set];
    const { [names?.lines]: lines = [], ...fields } = given;
    const record = { id: crypto.randomUUID(), ...checked(FIELDS[set], fields) };
    if (names || FIELDS[set].includes('number')) record.number ??= `N${1000 + this.serial}`;
    if (record.number && this.tables[set].some(({ number }) => number === record.number)) {
      throw fault('Internal_EntityWithSameKeyExists', `The record ${record.number} already exists.`);
    }
    if (names) {
      const vendor = related(this.tables.vendors, 'vendor', record.vendorId, record.vendorNumber);
      Object.assign(record, {
        vendorId: vendor.id,
        vendorNumber: vendor.number,
        status: 'Draft',
        [names.lines]: [],
      });
      record.currencyCode ??= this.currency;
    }
    if (set === 'attachments') {
      related(this.tables[PARENTS[record.parentType]] ?? [], record.parentType, record.parentId);
      Object.assign(
        record,
        { byteSize: 0 },
        /[\\/:*?"<>|]/.test(record.fileName) && { fileName: 'filename.txt' },
      );
    }
    this.tables[set].push(this.change(record, {}));
    for (const line of lines) record[names.lines].push(checkedLine(this.tables, set, line));
    return record;
  }

  private change(record, fields) {
    return Object.assign(record, fields, { [ETAG]: `W/"${++this.serial}"` });
  }

  private alter(set, record, action, { method, headers, bytes, json }) {
    if (!headers['if-match'])
      throw fault('BadRequest_InvalidToken', 'Could not validate the client concurrency token.');
    if (![record[ETAG], '*'].includes(headers['if-match'])) {
      throw fault('Request_EntityChanged', 'Another user has already changed the record.', 409);
    }
    if (method === 'DELETE') {
      this.tables[set].splice(this.tables[set].indexOf(record), 1);
      return [204];
    }
    if (action === 'attachmentContent') {
      this.contents.set(this.change(record, { byteSize: bytes.length }).id, bytes);
      return [204];
    }
    if (DOCUMENTS[set] && record.status !== 'Draft')
      throw fault('Application_DialogException', 'A posted document cannot be changed.');
    return [200, this.shown(set, this.change(record, checked(FIELDS[set], json())))];
  }

  private post(set, record) {
    const { number, lines } = DOCUMENTS[set];
    const refusal = (message) => fault('Application_DialogException', message);
    if (record.status !== 'Draft') throw refusal('The action can be applied to a draft only.');
    if (record[lines].length === 0) throw refusal('There is nothing to post.');
    if (!record[number]) throw refusal("You need to enter the vendor's document number.");
    const isSame = (other) => other.vendorId === record.vendorId && other[number] === record[number];
    if (this.tables[set].some((other) => other.status !== 'Draft' && isSame(other))) {
      throw refusal(`Purchase document ${record[number]} already exists for this vendor.`);
    }
    this.change(record, { status: 'Open', number: `P${1000 + this.serial}` });
    return [204];
  }

  private token({ text }) {
    const { grant_type, client_id, client_secret, scope } = Object.fromEntries(new URLSearchParams(text));
    if (client_id !== CLIENT.clientId || client_secret !== CLIENT.clientSecret) {
      return [
        401,
        { error: 'invalid_client', error_description: 'Invalid client secret provided.\r\nTrace ID: 1' },
      ];
    }
    if (
      grant_type !== 'client_credentials' ||
      scope !== 'https://api.businesscentral.dynamics.com/.default'
    ) {
      return [400, { error: 'invalid_scope' }];
    }
    return [200, { access_token: this.newAccessToken(), token_type: 'Bearer', expires_in: 3599 }];
  }
}
