import { describe, expect, test } from 'vitest';
import { company, first, isCreate, SCAN } from '../../../test/support/accounting/company.js';
import { ACCOUNTING_SYSTEMS } from '../../../test/support/accounting/fakes.js';
import { step, values } from '../../../test/support/flows.js';

const EXPECTED = { expect: { total: 131.65, currency: 'EUR' } };
const NATIVE = {
  quickbooks: {
    vendors: 'Vendor',
    name: 'DisplayName',
    note: 'Notes',
    terms: 'Term',
    term: { Name: 'Net 30' },
    version: 'SyncToken',
  },
  businessCentral: {
    vendors: 'vendors',
    name: 'displayName',
    note: 'phoneNumber',
    terms: 'paymentTerms',
    term: { code: 'N30', displayName: 'Net 30' },
    version: '@odata.etag',
  },
};

describe.each(ACCOUNTING_SYSTEMS)('%s', (type) => {
  const native = NATIVE[type];

  describe('look-ups', () => {
    test('records have neutral fields, and are found by those or by their own', async () => {
      const { books, call, vendorId, accountId, taxCodeIds } = await company(type);
      books.add(native.terms, native.term);
      const record = async (entity, config) => (await call('lookup', entity, config)).payload.record;
      const vendor = { id: vendorId, name: "O'Hara & Sons", taxId: 'DE811907980', iban: null };
      expect(await record('vendor', { where: { name: vendor.name } })).toMatchObject(vendor);
      expect(await record('vendor', { where: { taxId: 'de811907980' } })).toMatchObject(vendor);
      expect(await record('vendor', { id: vendorId })).toMatchObject(vendor);
      expect(await record(native.vendors, { where: { [native.name]: ['x', vendor.name] } })).toMatchObject(
        vendor,
      );
      expect(await record('account', { where: { number: 6100 } })).toMatchObject({
        id: accountId,
        name: 'Supplies',
      });
      expect(await record('taxCode', { where: { rate: 7 } })).toMatchObject({ id: taxCodeIds[1], rate: 7 });
      expect(await record(native.terms)).toMatchObject({ name: 'Net 30' });
    });

    test('a name stays a name whatever is in it, and a miss or an empty value finds nothing', async () => {
      const { books, flow, finish } = await company(type);
      const lookup = flow({ operation: 'lookup', entity: 'vendor', where: { name: '{{payload.name}}' } });
      for (const name of ['back\\', "\\'", "a' or 'b' eq 'b", '100% & #1 + Söhne?']) {
        const id = books.addVendor({ name });
        expect((await finish(lookup, { name })).payload.records).toMatchObject([{ id, name }]);
      }
      for (const payload of [{ name: 'Nobody' }, { name: ' ' }, {}]) {
        expect((await finish(lookup, payload)).payload).toEqual({ found: false, record: null, records: [] });
      }
    });

    test('every page is read', async () => {
      const { books, call } = await company(type);
      for (let n = 0; n < 1000; n++) books.addVendor({ name: `Vendor ${n}` });
      const { records } = (await call('lookup', 'vendor')).payload;
      expect([records.length, new Set(records.map(({ id }) => id)).size]).toEqual([1001, 1001]);
    });

    test('throttling is waited out', async () => {
      const { books, box, call } = await company(type);
      const isThrottled = first(1, ({ path }) => path !== '/token');
      books.intercept = (request) => (isThrottled(request) ? [429, 'Slow down'] : undefined);
      const began = box.clock.now();
      expect(await call('lookup', 'vendor')).toMatchObject({ attempts: 2, payload: { found: true } });
      expect(box.clock.now() - began).toBe(type === 'quickbooks' ? 60_000 : 30_000);
    });
  });

  describe('creates', () => {
    test('a bill is posted with its lines, charges, tax and document', async () => {
      const { books, bill, posting, finish, vendorId, accountId } = await company(type);
      const itemId = books.addItem({ name: 'Manual', sku: 'M-1' });
      bill.lines[1].itemId = itemId;
      const posted = await finish(posting({ ...EXPECTED, attachDocument: true }), bill, { file: SCAN });
      const facts = {
        vendorId,
        number: 'HP-204',
        date: '2026-03-02',
        currency: 'EUR',
        total: 131.65,
        tax: 16.48,
      };
      expect(posted.payload.record).toMatchObject({
        ...facts,
        status: 'open',
        lines: [{}, { quantity: 4, unitPrice: 11.25 }, {}],
      });
      const lines = [
        { description: 'Paper', amount: 60, taxRate: 19, accountId },
        { description: 'Manuals', amount: 45, taxRate: 7, itemId },
        { description: 'Freight', amount: 10.17, taxRate: 19, accountId },
      ];
      const attachments = [
        { fileName: expect.stringMatching(/^HP. 204\.txt$/), bytes: Buffer.from(SCAN.bytes) },
      ];
      expect(books.bills()).toMatchObject([{ ...facts, id: posted.payload.record.id, lines, attachments }]);
    });

    test('a credit note is booked with positive amounts, and its one rate is worked out', async () => {
      const { books, bill, posting, finish } = await company(type);
      const credit = {
        ...bill,
        lines: [{ quantity: -2, unitPrice: 20, amount: -40 }],
        charges: [],
        tax: -7.6,
      };
      await finish(posting({ entity: 'vendorCredit', expect: { total: -47.6 } }), credit);
      expect(books.credits()).toMatchObject([{ total: 47.6, lines: [{ amount: 40, taxRate: 19 }] }]);
    });

    test('a credit note may sign its totals and not its lines', async () => {
      const { books, bill, posting, finish } = await company(type);
      await finish(posting({ entity: 'vendorCredit', expect: { total: -131.65 } }), { ...bill, tax: -16.48 });
      expect(books.credits()).toMatchObject([{ total: 131.65, tax: 16.48 }]);
    });

    test('tax can be in the prices, or a line of its own', async () => {
      const { books, bill, posting, finish } = await company(type);
      const taxAccountId = books.addAccount({ name: 'Input tax' });
      await finish(posting(EXPECTED), { ...bill, taxAccountId });
      const gross = {
        number: 'G-1',
        lines: [{ amount: 119 }],
        charges: null,
        linesIncludeTax: true,
        tax: 19,
      };
      await finish(posting({ expect: { total: 119 } }), { ...bill, ...gross });
      expect(books.bills()).toMatchObject([
        { total: 131.65, tax: 0, lines: [{}, {}, {}, { amount: 16.48, accountId: taxAccountId }] },
        { total: 119, tax: 19 },
      ]);
    });

    test('between two tax codes of one rate, the workflow must choose', async () => {
      const { books, bill, posting, finish, taxCodeIds } = await company(type);
      books.addTaxCode({ rate: 19, name: 'Reverse charge 19%' });
      expect((await finish(posting(), bill)).error.message).toMatch(/Several tax codes .* Reverse charge/);
      await finish(posting(), { ...bill, taxCodes: { 19: taxCodeIds[0] } });
      expect(books.bills()).toMatchObject([{ total: 131.65 }]);
    });

    test('with unique, the same bill again takes the port exists, but not that of another vendor', async () => {
      const { books, box, bill, posting, finish } = await company(type);
      const workflow = posting({ unique: ['vendorId', 'number'] });
      const { payload } = await finish(workflow, bill);
      workflow.nodes.known = values({ id: '{{payload.record.id}}' }, { after: 'books.exists' });
      const again = await box.run(workflow, { ...bill, number: 'hp-204' });
      expect(step(again, 'known').payload).toEqual({ id: payload.record.id });
      await finish(workflow, { ...bill, vendorId: books.addVendor({ name: 'Other' }) });
      expect(books.bills()).toHaveLength(2);
    });

    test('vendors, items and orders are made, and an order is closed', async () => {
      const { books, call, accountId } = await company(type);
      const made = async (entity, data) => (await call('create', entity, { data })).payload.record;
      const vendor = await made('vendor', { name: 'Contoso', email: 'ap@example.com', [native.note]: '555' });
      expect(vendor).toMatchObject({ name: 'Contoso', email: 'ap@example.com', [native.note]: '555' });
      const item = await made('item', { name: 'Binding', sku: 'B-1', accountId });
      const lines = [{ itemId: item.id, quantity: 3, unitPrice: 20 }];
      await made('purchaseOrder', { vendorId: vendor.id, number: 'PO-7', lines });
      const { record } = (
        await call('lookup', 'purchaseOrder', { where: { number: 'PO-7', vendorId: vendor.id } })
      ).payload;
      expect(record).toMatchObject({ status: 'open', total: 60, lines });
      expect(books.isOrderClosed('PO-7')).toBe(false);
      books.dropReply = first(1);
      expect(
        (await call('update', 'purchaseOrder', { id: record.id, data: { status: 'closed' } })).error,
      ).toBeNull();
      expect(books.isOrderClosed('PO-7')).toBe(true);
    });

    test.each([
      [{ tax: 16.49 }, 'adds up to 131.66, but 131.65 is expected'],
      [{ currency: 'usd' }, 'in USD, but EUR is expected'],
      [{ lines: [{ amount: 105, taxRate: 7 }] }, 'At their tax rates the lines come to 124.45'],
      [{ lines: [{ amount: 105, taxRate: 5 }] }, 'No tax code has the rate 5% of "lines[0]"'],
      [{ lines: [{ amount: '1,05' }] }, '"lines[0].amount" must be a number'],
      [{ lines: [{ description: 'x' }] }, '"lines[0]" has neither an amount nor a unitPrice'],
      [{ lines: [null] }, '"lines[0]" must be an object'],
      [{ lines: [], charges: [] }, '"lines" is missing'],
      [{ date: '2026-02-30' }, '"date" must be a date'],
      [{ accountId: null }, 'neither an accountId nor an itemId'],
      [{ vendorId: '' }, '"vendorId" is missing'],
      [{ number: null }, '"unique" names "number"'],
    ])('%j is refused before anything is sent', async (change, message) => {
      const { books, bill, posting, finish } = await company(type);
      const { error } = await finish(posting({ ...EXPECTED, unique: ['number'] }), { ...bill, ...change });
      expect(error.message).toContain(message);
      expect(books.writes).toEqual([]);
    });

    test("the service's refusal is given in its words, is not retried, and leaves nothing behind", async () => {
      const { books, bill, posting, finish } = await company(type);
      bill.lines[1].accountId = '9999';
      const { error, attempts } = await finish(posting(), bill);
      expect(error.message).toMatch(
        /says: .*9999 (not found|cannot be found) \(.*not one of this company\.$/,
      );
      expect([attempts, books.bills(), books.drafts()]).toEqual([1, [], []]);
    });

    test('a failed attachment still gives the record', async () => {
      const { books, bill, posting, finish } = await company(type);
      const refusal = { AttachableResponse: [{ Fault: { Error: [{ code: '6041', Message: 'Bad file' }] } }] };
      const replies = {
        upload: [200, refusal],
        attachments: [400, { error: { code: 'BadRequest', message: 'Bad file' } }],
      };
      books.intercept = ({ path }) => replies[path.split('/').at(-1)];
      const { payload, metadata } = await finish(posting({ attachDocument: true }), bill, { file: SCAN });
      expect(metadata[type].attachment).toEqual({
        attached: false,
        error: expect.stringContaining('Bad file'),
      });
      expect(books.bills()).toMatchObject([{ id: payload.record.id }]);
    });

    test.each([
      [1, true],
      [Infinity, false],
    ])('an attachment that is throttled %d times is tried while attempts last', async (times, attached) => {
      const { books, bill, posting, finish } = await company(type);
      const isThrottled = first(times, ({ path }) => /\/(upload|attachments)$/.test(path));
      books.intercept = (request) => (isThrottled(request) ? [429, ''] : undefined);
      const { metadata } = await finish(posting({ attachDocument: true }), bill, { file: SCAN });
      expect(metadata[type].attachment.attached).toBe(attached);
      expect(books.bills().map(({ attachments }) => attachments.length)).toEqual([Number(attached)]);
    });

    test('a dry run looks up, and only shows a write', async () => {
      const { books, bill, flow, posting, finish } = await company(type);
      const shown = await finish(posting(), bill, { dryRun: true });
      expect(shown.metadata[type]).toMatchObject({ dryRun: true, request: { data: bill } });
      const found = await finish(flow({ operation: 'lookup', entity: 'vendor' }), {}, { dryRun: true });
      expect([found.payload.found, books.writes]).toEqual([true, []]);
    });
  });

  describe('updates', () => {
    async function racing(theirs) {
      const setUp = await company(type);
      const { books, call, vendorId } = setUp;
      const isRaced = first(1, ({ isWrite }) => isWrite);
      books.intercept = (request) => void (isRaced(request) && books.edit(vendorId, theirs));
      const updated = await call('update', 'vendor', { id: vendorId, data: { name: 'Ours' } });
      return { updated, stored: books.tables[native.vendors][0] };
    }

    test("another's change to another field is kept", async () => {
      const { stored } = await racing({ [native.note]: 'Theirs' });
      expect(stored).toMatchObject({ [native.name]: 'Ours', [native.note]: 'Theirs' });
    });

    test("another's change to the same field is a named conflict", async () => {
      const { updated, stored } = await racing({ [native.name]: 'Theirs' });
      expect(updated.error).toMatchObject({
        code: 'record_changed',
        message: expect.stringContaining(native.name),
      });
      expect(stored[native.name]).toBe('Theirs');
    });

    test('a version in the data allows no change since, and a dropped reply is no conflict', async () => {
      const { books, call, vendorId: id } = await company(type);
      const version = (await call('lookup', 'vendor')).payload.record[native.version];
      const rename = (name) => call('update', 'vendor', { id, data: { name, [native.version]: version } });
      books.dropReply = first(1);
      expect((await rename('One')).payload.record).toMatchObject({ name: 'One', taxId: 'DE811907980' });
      expect((await rename('Two')).error.code).toBe('record_changed');
      expect(books.writes).toHaveLength(1);
    });
  });

  test('fields that the operation does not use are refused on saving', async () => {
    const { box, flow } = await company(type);
    const saving = box.apply(flow({ operation: 'update', entity: 'a b', where: {} }));
    const { problems } = await saving.catch((error) => error);
    expect(problems.map(({ message }) => message).join(' ')).toMatch(
      /only for lookup.*required for an update.*not the name/,
    );
  });
});

describe('QuickBooks alone', () => {
  test('its own fields pass through, and a wrong total on the reply names the bill', async () => {
    const { books, call, vendorId, accountId, taxCodeIds } = await company('quickbooks');
    const detail = { AccountRef: { value: accountId }, TaxCodeRef: { value: taxCodeIds[0] } };
    const Line = [
      { DetailType: 'AccountBasedExpenseLineDetail', Amount: 100, AccountBasedExpenseLineDetail: detail },
    ];
    const data = {
      VendorRef: { value: vendorId },
      DocNumber: 'N-1',
      GlobalTaxCalculation: 'TaxExcluded',
      Line,
    };
    const config = { data, unique: ['VendorRef', 'DocNumber'], expect: { total: 107 } };
    const { error } = await call('create', 'Bill', config);
    expect(error.message).toContain(`Bill ${books.bills()[0].id} is in QuickBooks and has the total 119`);
    expect((await call('create', 'bill', config)).metadata.quickbooks.created).toBe(false);
  });

  test('a foreign currency is not booked as home currency', async () => {
    const { books, bill, posting, finish } = await company('quickbooks');
    expect((await finish(posting(), { ...bill, currency: 'CHF' })).error.code).toBe('currency_not_enabled');
    books.tables.Preferences[0].CurrencyPrefs.MultiCurrencyEnabled = true;
    await finish(posting(), { ...bill, currency: 'CHF' });
    expect(books.bills()).toMatchObject([{ currency: 'CHF' }]);
  });

  test('with no tax codes the tax is a cost, and lines can be linked to an order', async () => {
    const { books, bill, posting, finish, accountId } = await company('quickbooks', 'sqlite', { rates: [] });
    bill.lines[0].orderLineId = '1';
    const orderId = books.addOrder({ vendorId: bill.vendorId, lines: [bill.lines[0]] });
    await finish(posting(EXPECTED), { ...bill, orderId });
    expect(books.bills()[0].lines[3]).toMatchObject({ description: 'Tax', amount: 16.48, accountId });
    expect(books.tables.Bill[0].Line[0].LinkedTxn).toEqual([
      { TxnId: orderId, TxnType: 'PurchaseOrder', TxnLineId: '1' },
    ]);
  });

  test('a fault in a 200 is a failure', async () => {
    const { books, bill, posting, finish } = await company('quickbooks');
    const Fault = { Error: [{ code: '6190', Message: 'Invalid Company Status' }] };
    books.intercept = (request) => (isCreate(request) ? [200, { Fault }] : undefined);
    expect((await finish(posting(), bill)).error.message).toContain('subscription has lapsed');
  });
});

describe('Business Central alone', () => {
  test('its own fields pass through and make a draft, which an update can post', async () => {
    const { books, call, vendorId } = await company('businessCentral');
    const purchaseInvoiceLines = [
      { lineType: 'Account', lineObjectNumber: '6100', quantity: 2, unitCost: 15 },
    ];
    const data = { vendorId, vendorInvoiceNumber: 'N-1', purchaseInvoiceLines };
    const { record } = (await call('create', 'purchaseInvoices', { data, expect: { total: 30 } })).payload;
    expect(books.drafts()).toMatchObject([{ id: record.id }]);
    await call('update', 'purchaseInvoices', { id: record.id, post: true });
    expect(books.bills()).toMatchObject([{ id: record.id, total: 30 }]);
  });

  test('a draft with the wrong total is deleted and not posted', async () => {
    const { books, bill, posting, finish } = await company('businessCentral', 'sqlite', { rates: [] });
    expect((await finish(posting(EXPECTED), bill)).error.message).toContain('has the total 115.17');
    expect([books.bills(), books.drafts()]).toEqual([[], []]);
  });

  test('the token does not follow a link to the next page that leaves the service', async () => {
    const { books, call } = await company('businessCentral');
    const page = { value: [], '@odata.nextLink': `http://localhost:${new URL(books.url).port}/next` };
    books.intercept = ({ path }) => (path.endsWith('/vendors') ? [200, page] : undefined);
    expect((await call('lookup', 'vendor')).error.message).toContain('link to the next page');
  });
});
