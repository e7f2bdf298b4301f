import { beginSignIn, finishSignIn } from '../../../src/connections/sign-in.js';
import { checked, ENTITIES, fault, rateOfLine, runQuery } from './quickbooks-rules.js';
import { CLIENT, FakeService, Refusal } from './service.js';

const REALM = '9130350000000001';
const EXPIRED = {
  code: '3200',
  message: 'message=AuthenticationFailed; errorCode=003200',
  detail: 'Token expired',
};

/** QuickBooks Online at its strictest: each refresh kills the refresh token that it used. */
export class FakeQuickBooks extends FakeService {
  readonly type = 'quickbooks';
  readonly tables = Object.fromEntries(Object.keys(ENTITIES).map((name) => [name, []]));
  /** The first reply to each request id, errors too. */
  readonly replies = new Map();
  honoursRequestIds = true;
  refreshToken: string | undefined;
  private readonly codes = new Map();
  private readonly contents = new Map();
  private lastId = 0;

  constructor(currency) {
    super();
    this.tables.Preferences.push({
      CurrencyPrefs: { MultiCurrencyEnabled: false, HomeCurrency: { value: currency } },
    });
    this.tables.CompanyInfo.push({ Id: REALM, CompanyName: 'Harbor Works' });
    this.add('Account', { Name: 'Accounts Payable', AccountType: 'Accounts Payable' });
  }

  get settings() {
    const { url } = this;
    return { ...CLIENT, baseUrl: url, authorizeUrl: `${url}/authorize`, tokenUrl: `${url}/token` };
  }

  /** Stands for the person who agrees at the address given. Gives what the browser comes back with. */
  async consent(url) {
    const { headers } = await fetch(url, { redirect: 'manual' });
    return Object.fromEntries(new URL(headers.get('location')).searchParams);
  }

  override async connect(api, name?) {
    const { id } = await super.connect(api, name);
    const { url } = await api.beginConnectionSignIn({ params: { id } });
    return api.finishConnectionSignIn({ body: await this.consent(url) });
  }

  override async connectIn(box, name?) {
    const connection = await super.connectIn(box, name);
    const person = { id: 'admin', workspaceId: box.workspaceId };
    const { url } = await beginSignIn(box.app, person, connection.id);
    await box.app.db.transaction((await finishSignIn(box.app, person, await this.consent(url))).save);
    return connection;
  }

  add(name, fields) {
    return this.store(name, JSON.parse(JSON.stringify(fields))).Id;
  }

  addVendor({ name, taxId }) {
    return this.add('Vendor', { DisplayName: name, TaxIdentifier: taxId });
  }

  addAccount({ name, number }) {
    return this.add('Account', { Name: name, AcctNum: number, AccountType: 'Expense' });
  }

  addItem({ name, sku }) {
    return this.add('Item', {
      Name: name,
      Sku: sku,
      ExpenseAccountRef: { value: this.tables.Account.at(-1).Id },
    });
  }

  addTaxCode({ rate, name = `VAT ${rate}%` }) {
    const TaxRateRef = { value: this.add('TaxRate', { Name: name, RateValue: rate }) };
    return this.add('TaxCode', { Name: name, PurchaseTaxRateList: { TaxRateDetail: [{ TaxRateRef }] } });
  }

  addOrder({ vendorId, number, lines }) {
    const account = { value: this.tables.Account[0].Id };
    const Line = lines.map(({ description, quantity, unitPrice }) => ({
      DetailType: 'AccountBasedExpenseLineDetail',
      Description: description,
      Amount: quantity * unitPrice,
      AccountBasedExpenseLineDetail: { AccountRef: account },
    }));
    return this.add('PurchaseOrder', {
      VendorRef: { value: vendorId },
      DocNumber: number,
      APAccountRef: account,
      Line,
    });
  }

  edit(id, fields) {
    const record = Object.values(this.tables)
      .flat()
      .find(({ Id }) => Id === id);
    Object.assign(record, fields, { SyncToken: String(Number(record.SyncToken) + 1) });
  }

  bills = () => this.tables.Bill.map((record) => this.neutral(record));
  credits = () => this.tables.VendorCredit.map((record) => this.neutral(record));
  drafts = () => [];
  isOrderClosed = (number) =>
    this.tables.PurchaseOrder.find(({ DocNumber }) => DocNumber === number).POStatus === 'Closed';

  private neutral(record) {
    const files = this.tables.Attachable.filter(
      ({ AttachableRef }) => AttachableRef[0].EntityRef.value === record.Id,
    );
    return {
      id: record.Id,
      vendorId: record.VendorRef.value,
      number: record.DocNumber ?? null,
      date: record.TxnDate ?? null,
      dueDate: record.DueDate ?? null,
      currency: record.CurrencyRef.value,
      total: record.TotalAmt,
      tax: record.TxnTaxDetail.TotalTax,
      lines: record.Line.map((line) => ({
        description: line.Description ?? null,
        amount: line.Amount,
        accountId: line[line.DetailType].AccountRef?.value ?? null,
        itemId: line[line.DetailType].ItemRef?.value ?? null,
        taxRate: rateOfLine(this.tables, line),
      })),
      attachments: files.map(({ Id, FileName }) => ({ fileName: FileName, bytes: this.contents.get(Id) })),
    };
  }

  protected answer(request) {
    const { path, query, method, headers } = request;
    if (path === '/authorize') return this.authorize(query);
    if (path === '/token') return this.token(request);
    if (!this.isSignedIn(request))
      return [401, { fault: { type: 'AUTHENTICATION', error: [EXPIRED] }, time: 1 }];
    const [, realm, resource, id] = /^\/v3\/company\/(\w+)\/(\w+)(?:\/(\w+))?$/.exec(path) ?? [];
    if (realm !== REALM) throw fault('3100', 'ApplicationAuthorizationFailed', undefined, 403);
    if (headers.accept !== 'application/json')
      return [200, '<IntuitResponse/>', { 'content-type': 'text/xml' }];
    if (resource === 'query') return [200, { QueryResponse: runQuery(this.tables, query.get('query')) }];
    if (resource === 'upload') return this.upload(request);
    const name = Object.keys(ENTITIES).find((known) => known.toLowerCase() === resource);
    if (!name) throw fault('500', 'Unsupported Operation');
    if (method === 'GET') return [200, { [name]: this.find(name, id) }];
    if (headers['content-type'] !== 'application/json') throw fault('2010', 'The body is not sent as JSON');
    return this.once(query.get('requestid'), () => [200, { [name]: this.store(name, request.json()) }]);
  }

  private once(requestId, write) {
    if (requestId?.length > 50) throw fault('2050', 'The request id is too long');
    if (!requestId || !this.honoursRequestIds) return write();
    try {
      if (!this.replies.has(requestId)) this.replies.set(requestId, structuredClone(write()));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.replies.set(requestId, error.reply);
    }
    return this.replies.get(requestId);
  }

  private find(name, id) {
    const record = this.tables[name].find(({ Id }) => Id === id);
    if (!record) throw fault('610', 'Object Not Found');
    return record;
  }

  private store(name, { sparse, ...fields }) {
    const rows = this.tables[name];
    const old = fields.Id === undefined ? undefined : this.find(name, fields.Id);
    if (old && old.SyncToken !== fields.SyncToken) throw fault('5010', 'Stale Object Error');
    const kept = sparse && !old?.Line ? old : {};
    const SyncToken = String(old ? Number(old.SyncToken) + 1 : 0);
    const record = checked(this.tables, name, {
      ...kept,
      ...fields,
      Id: old?.Id ?? String(++this.lastId),
      SyncToken,
    });
    rows[old ? rows.indexOf(old) : rows.length] = record;
    return record;
  }

  private async upload({ bytes, headers }) {
    const form = await new Response(bytes, {
      headers: { 'content-type': headers['content-type'] },
    }).formData();
    const metadata = JSON.parse(await form.get('file_metadata_01').text());
    const content = Buffer.from(await form.get('file_content_01').arrayBuffer());
    const { type, value } = metadata.AttachableRef[0].EntityRef;
    this.find(type, value);
    const Attachable = { ...metadata, Id: String(++this.lastId), Size: content.length };
    this.tables.Attachable.push(Attachable);
    this.contents.set(Attachable.Id, content);
    return [200, { AttachableResponse: [{ Attachable }] }];
  }

  private authorize(query) {
    const isSound = query.get('client_id') === CLIENT.clientId && query.get('response_type') === 'code';
    if (!isSound || query.get('scope') !== 'com.intuit.quickbooks.accounting') return [400, 'Bad request'];
    const code = crypto.randomUUID();
    this.codes.set(code, query.get('redirect_uri'));
    const back = new URLSearchParams({ code, state: query.get('state'), realmId: REALM });
    return [302, '', { location: `${query.get('redirect_uri')}?${back}` }];
  }

  private token({ headers, text }) {
    const basic = `Basic ${btoa(`${CLIENT.clientId}:${CLIENT.clientSecret}`)}`;
    if (headers.authorization !== basic) return [401, { error: 'invalid_client' }];
    const { grant_type, code, redirect_uri, refresh_token } = Object.fromEntries(new URLSearchParams(text));
    const isGood =
      grant_type === 'refresh_token'
        ? refresh_token === this.refreshToken
        : this.codes.get(code) === redirect_uri && this.codes.delete(code);
    if (!isGood) return [400, { error: 'invalid_grant' }];
    this.refreshToken = `refresh-${crypto.randomUUID()}`;
    const tokens = { access_token: this.newAccessToken(), refresh_token: this.refreshToken };
    return [200, { ...tokens, token_type: 'bearer', expires_in: 3600 }];
  }
}
