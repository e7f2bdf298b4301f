import { describe, expect, test } from 'vitest';
import { company, first, isCreate, SCAN } from '../../test/support/accounting/company.js';
import { ACCOUNTING_SYSTEMS } from '../../test/support/accounting/fakes.js';
import { step } from '../../test/support/flows.js';
import { deferred, eventually, forever } from '../../test/support/outside.js';
import { DIALECTS } from '../../test/support/sandbox.js';
import { MINUTE } from '../core/clock.js';
import { SETTLING_MS } from './faults.js';

const CAREFUL = { unique: ['vendorId', 'number'], expect: { total: 131.65 }, attachDocument: true };
const ONE_ATTEMPT = { retry: { attempts: 1 } };
const WHOLE = { total: 131.65, lines: [{}, {}, {}], attachments: [{ bytes: Buffer.from(SCAN.bytes) }] };
/** The writes that it takes to post a bill with its document. */
const WRITES = { quickbooks: ['create', 'upload'], businessCentral: ['create', 'entry', 'content', 'post'] };

/** The reply to the create is lost, and so is everything after it until `mend` is called. */
function outageAfterCreate(books) {
  books.dropReply = () => {
    books.intercept = () => 'drop';
    return true;
  };
  return function mend() {
    Object.assign(books, { dropReply: () => false, intercept: () => undefined });
  };
}

describe.each(DIALECTS)('on %s', (dialect) => {
  describe.each(ACCOUNTING_SYSTEMS)('%s', (type) => {
    test('one whole bill is posted though the reply to every write is dropped', async () => {
      const { books, bill, posting, finish } = await company(type, dialect);
      books.dropReply = () => true;
      const { metadata } = await finish(posting(CAREFUL), bill, { file: SCAN });
      expect(metadata[type]).toEqual({ created: true, attachment: { attached: true, error: null } });
      expect([books.bills(), books.drafts(), books.writes.length]).toMatchObject([
        [WHOLE],
        [],
        WRITES[type].length,
      ]);
    });

    const moments = WRITES[type].flatMap((write, at) => ['before', 'after'].map((when) => [when, write, at]));
    test.each(moments)('a runner that is cut off %s the %s leaves one whole bill', async (when, _, at) => {
      const { books, box, bill, posting } = await company(type, dialect);
      const cutOff = deferred();
      books[when === 'before' ? 'intercept' : 'dropReply'] = ({ isWrite }) => {
        if (!isWrite || books.writes.length !== at + 1) return undefined;
        cutOff.resolve();
        return forever();
      };
      const run = await box.start(posting(CAREFUL), bill, { file: SCAN });
      await cutOff.promise;
      await box.close();
      box.clock.advance(MINUTE);
      const heir = await box.another();
      expect(step(await heir.fastForward(run), 'books').metadata[type].created).toBe(true);
      expect([books.bills(), books.drafts()]).toMatchObject([[WHOLE], []]);
    });

    test('a retry by hand finds the bill whose reply was lost, even if it renders other data', async () => {
      const { books, box, bill, posting } = await company(type, dialect);
      const data = { ...bill, charges: [{ ...bill.charges[0], description: '{{uuid}}' }] };
      const mend = outageAfterCreate(books);
      const failed = await box.run(posting({ data }, ONE_ATTEMPT));
      expect(failed.status).toBe('failed');
      mend();
      expect((await box.retry(failed)).status).toBe('completed');
      expect((await box.retry(failed, { node: 'books' })).status).toBe('completed');
      expect([books.bills().length, books.drafts(), books.writes.filter(isCreate).length]).toEqual([
        1,
        [],
        1,
      ]);
    });

    test("a retry with corrected amounts neither posts again nor passes off the first try's bill", async () => {
      const { books, box, bill, posting } = await company(type, dialect);
      const run = await box.run(posting(), bill);
      const retried = await box.retry(run, { node: 'books', input: { ...bill, charges: [], tax: 14.55 } });
      expect(retried.error.message).toContain('has the total 131.65, but 119.55 is expected');
      expect(books.bills()).toHaveLength(1);
    });

    test('runs that race on two runners with the same bill post it once', async () => {
      const { books, box, bill, posting } = await company(type, dialect);
      const runners = [box, await box.another()];
      const workflow = await box.apply(posting({ unique: CAREFUL.unique }));
      const runs = await Promise.all([0, 1, 0, 1].map((at) => runners[at].run(workflow, bill)));
      expect(runs.map((run) => step(run, 'books').metadata[type].created).sort()).toEqual([
        false,
        false,
        false,
        true,
      ]);
      expect([books.bills().length, books.drafts()]).toEqual([1, []]);
    });

    test('a request that never arrived is sent again, and an older record like it is not taken for it', async () => {
      const { books, bill, posting, finish } = await company(type, dialect);
      const workflow = posting(type === 'businessCentral' ? { post: false } : {});
      const older = await finish(workflow, bill);
      const isLost = first(1, isCreate);
      books.intercept = (request) => (isLost(request) ? 'drop' : undefined);
      const { attempts, payload } = await finish(workflow, bill);
      expect([attempts, payload.record.id === older.payload.record.id]).toEqual([2, false]);
      expect([...books.bills(), ...books.drafts()]).toHaveLength(2);
    });

    test('a refusal is not remembered, so a retry works once its cause is mended', async () => {
      const { books, box, bill, posting } = await company(type, dialect);
      const accounts = books.tables.Account ?? books.tables.accounts;
      const account = accounts.pop();
      const failed = await box.run(posting(), bill);
      accounts.push(account);
      expect([failed.status, (await box.retry(failed)).status]).toEqual(['failed', 'completed']);
      expect([books.bills().length, books.drafts()]).toEqual([1, []]);
    });
  });

  test('QuickBooks gets the same request id for a bill that has no number to find it by', async () => {
    const { books, bill, posting, finish } = await company('quickbooks', dialect);
    books.dropReply = first(1);
    await finish(posting(), { ...bill, number: null });
    const [sent, again] = books.writes.map(({ query }) => query.get('requestid'));
    expect([again, books.bills().length]).toEqual([sent, 1]);
  });

  test('a bill is not doubled by a QuickBooks that ignores the request id', async () => {
    const { books, bill, posting, finish } = await company('quickbooks', dialect);
    Object.assign(books, { honoursRequestIds: false, dropReply: first(1) });
    expect([(await finish(posting(), bill)).status, books.bills().length]).toEqual(['completed', 1]);
  });

  test('a half-made invoice in Business Central is replaced', async () => {
    const { books, bill, posting, finish } = await company('businessCentral', dialect);
    const isCut = first(1, isCreate);
    books.dropReply = (request) =>
      isCut(request) && books.tables.purchaseInvoices[0].purchaseInvoiceLines.pop();
    await finish(posting(CAREFUL), bill, { file: SCAN });
    expect([books.bills(), books.drafts()]).toMatchObject([[WHOLE], []]);
  });

  test('Business Central is given time to finish after its gateway gave up, also by another run', async () => {
    const { books, box, bill, posting } = await company('businessCentral', dialect);
    const workflow = await box.apply(posting({ unique: CAREFUL.unique }));
    books.intercept = (request) => (isCreate(request) ? [504, 'Gateway Timeout'] : undefined);
    const runs = [await box.run(workflow, bill), await box.run(workflow, bill)];
    expect(runs.map(({ status }) => status)).toEqual(['waiting', 'waiting']);
    books.add('purchaseInvoices', books.writes[0].json());
    for (const run of runs) expect((await box.fastForward(run)).status).toBe('completed');
    expect([books.bills().length, books.drafts(), books.writes.filter(isCreate).length]).toEqual([1, [], 1]);
  });

  test('a draft that Business Central would not post is posted by a retry', async () => {
    const { books, box, bill, posting } = await company('businessCentral', dialect);
    const error = { code: 'Application_DialogException', message: 'Posting Date is not allowed.' };
    const isRefused = first(1, ({ path }) => path.endsWith('.post'));
    books.intercept = (request) => (isRefused(request) ? [400, { error }] : undefined);
    const failed = await box.run(posting(), bill);
    expect(failed.error.message).toMatch(/Posting Date is not allowed .* is there but not posted/);
    await box.retry(failed);
    expect([books.bills().length, books.drafts()]).toEqual([1, []]);
  });

  test("an order with no number is told from someone else's order to the same vendor", async () => {
    const { books, call, vendorId, accountId } = await company('businessCentral', dialect);
    const line = { quantity: 3, unitPrice: 20 };
    const isFirst = first(1, ({ isWrite }) => isWrite);
    books.intercept = (request) => void (isFirst(request) && books.addOrder({ vendorId, lines: [line] }));
    books.dropReply = first(1);
    const { payload } = await call('create', 'purchaseOrder', {
      data: { vendorId, accountId, lines: [line, line] },
    });
    expect([payload.record.total, books.tables.purchaseOrders.length, books.writes.length]).toEqual([
      120, 2, 1,
    ]);
  });

  test('a runner that takes over at once looks again when Business Central has had time to finish', async () => {
    const { books, box, bill, posting } = await company('businessCentral', dialect);
    const [slow, isFirst] = [deferred(), first(1, isCreate)];
    books.intercept = (request) => (isFirst(request) ? slow.promise : undefined);
    const run = await box.start(posting(), bill);
    await eventually(() => books.writes.length === 1);
    await box.close();
    const isFirstLook = first(1, ({ path }) => path.endsWith('/purchaseInvoices'));
    books.intercept = async (request) => {
      if (!isFirstLook(request)) return undefined;
      slow.resolve();
      await eventually(() => books.drafts().length === 1);
      box.clock.advance(SETTLING_MS);
      return [200, { value: [] }];
    };
    const heir = await box.another();
    expect((await heir.ended(run)).status).toBe('completed');
    expect([books.bills().length, books.drafts(), books.writes.filter(isCreate).length]).toEqual([1, [], 1]);
  });

  test('what cannot be found again in Business Central is not sent twice', async () => {
    const { books, call } = await company('businessCentral', dialect);
    books.dropReply = first(1);
    const { error } = await call('create', 'vendors', { data: { email: 'ap@example.com' } });
    expect([error.code, books.writes.length]).toEqual(['outcome_unknown', 1]);
  });
});
