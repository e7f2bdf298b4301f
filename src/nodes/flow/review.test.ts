import { describe, expect, test } from 'vitest';
import { chain, node, statuses, step, values } from '../../../test/support/flows.js';
import { eventually } from '../../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { Reviews } from '../../app/reviews.js';

const person = (name, role = 'reviewer') => ({ id: name, name, email: `${name}@example.com`, role });
const [CLERK, LEAD, ADMIN] = [person('clerk'), person('lead'), person('admin', 'admin')];

function deskOf(box) {
  const reviews = new Reviews(box.app);
  const pending = async () =>
    (await reviews.list(box.workspaceId, ADMIN, { status: 'pending', limit: 9 })).items;
  return {
    pending,
    async next() {
      await eventually(async () => (await pending()).length > 0);
      return (await pending())[0];
    },
    get: ({ id }) => reviews.get(box.workspaceId, ADMIN, id),
    approve: ({ id }, actor, given = {}) => reviews.approve(box.workspaceId, actor, id, given),
    reject: ({ id }, actor, given = {}) => reviews.reject(box.workspaceId, actor, id, given),
    draft: ({ id }, data) => reviews.saveDraft(box.workspaceId, CLERK, id, data),
  };
}

const evidence = (verified, confidence) => ({ verified, confidence, page: 1, box: null });
const read = node(
  'extract',
  { schema: 'invoice' },
  {
    mock: {
      payload: { total: 10, poNumber: null, vendorName: 'A', lines: [{ amount: 4 }, { amount: 6 }] },
      metadata: {
        fields: {
          total: evidence(true, 1),
          vendorName: evidence(false, 0.9),
          'lines[0].amount': evidence(true, 1),
          'lines[1].amount': evidence(false, 0.4),
        },
      },
    },
  },
);

describe.each(DIALECTS)('Review on %s', (dialect) => {
  test('outlives a restart with its draft, and gives the approved data with who changed what', async () => {
    const first = await sandbox(dialect);
    const run = await first.run(chain({ look: node('review', { instructions: 'Check {{payload.qty}}' }) }), {
      qty: 1,
      same: true,
    });
    await deskOf(first).draft(await deskOf(first).next(), { qty: 5 });
    const box = await first.restart();
    const review = await deskOf(box).next();
    expect(review).toMatchObject({
      runId: run.id,
      data: { qty: 1 },
      draft: { qty: 5 },
      instructions: 'Check 1',
    });
    await deskOf(box).approve(review, CLERK, { data: { qty: 2, same: true }, note: 'Recounted' });
    expect(step(await box.ended(run), 'look')).toMatchObject({
      payload: { qty: 2 },
      metadata: {
        review: { by: CLERK.email, note: 'Recounted', changes: [{ path: 'qty', from: 1, to: 2 }] },
      },
    });
  });

  test('of two decisions at once one stands, and the other is told which', async () => {
    const a = await sandbox(dialect);
    const b = await a.another();
    const run = await a.run(chain({ look: node('review'), no: values({}, { after: 'look.rejected' }) }));
    const review = await deskOf(a).next();
    const [approval, rejection] = await Promise.allSettled([
      deskOf(a).approve(review, CLERK),
      deskOf(b).reject(review, LEAD),
    ]);
    expect([approval.status, rejection.status].sort()).toEqual(['fulfilled', 'rejected']);
    expect((approval.reason ?? rejection.reason).message).toMatch(
      /already (approved by clerk|rejected by lead)/,
    );
    expect(statuses(await a.ended(run)).no).toBe(rejection.value ? 'completed' : 'skipped');
  });

  test('a rejection with no edge fails the run; a timeout and a cancellation close the review', async () => {
    const box = await sandbox(dialect);
    const desk = deskOf(box);
    const workflow = await box.apply(chain({ look: node('review', { timeoutSeconds: 60 }) }));
    for (const [end, status, code] of [
      [(_, review) => desk.reject(review, CLERK), 'rejected', 'rejected'],
      [(run) => box.fastForward(run), 'timed_out', 'timeout'],
      [(run) => box.cancel(run), 'cancelled', undefined],
    ]) {
      const run = await box.run(workflow);
      const review = await desk.next();
      await end(run, review);
      expect([(await box.ended(run)).error?.code, (await desk.get(review)).status]).toEqual([code, status]);
      await expect(desk.approve(review, CLERK)).rejects.toMatchObject({ code: 'review_closed' });
    }
  });

  test('only approvers may decide, and not whoever decided the review in notBy', async () => {
    const box = await sandbox(dialect);
    const desk = deskOf(box);
    const approvers = ['Clerk@example.com', LEAD.email];
    const run = await box.run(
      chain({
        first: node('review', { approvers }),
        second: node('review', { approvers, notBy: ['first'] }),
      }),
    );
    await expect(desk.approve(await desk.next(), ADMIN)).rejects.toMatchObject({ code: 'forbidden' });
    await desk.approve(await desk.next(), CLERK);
    await expect(desk.reject(await desk.next(), CLERK)).rejects.toThrow('someone else');
    await desk.approve(await desk.next(), LEAD);
    expect((await box.ended(run)).status).toBe('completed');
  });

  test('only editable paths may change, and fields must be filled from their options', async () => {
    const box = await sandbox(dialect);
    const desk = deskOf(box);
    const fields = [{ path: 'lines[*].account', options: '{{payload.accounts}}', required: true }];
    const data = { total: 10, note: '', lines: [{ amount: 10 }] };
    await box.run(chain({ look: node('review', { data, editable: ['note'], fields }) }), {
      accounts: ['4000', { value: '5000', label: 'Freight' }],
    });
    const review = await desk.next();
    const approve = (changes) => desk.approve(review, CLERK, { data: { ...data, ...changes } });
    await expect(approve({})).rejects.toThrow('lines[0].account is required');
    await expect(approve({ lines: [{ amount: 10, account: '9' }] })).rejects.toThrow('one of the options');
    await expect(approve({ total: 1, lines: [{ amount: 10, account: '4000' }] })).rejects.toThrow(
      'total may not be changed',
    );
    await expect(approve({ lines: [] })).rejects.toThrow('lines may not be changed');
    expect((await approve({ note: 'ok', lines: [{ amount: 10, account: '5000' }] })).status).toBe('approved');
  });

  test.each([
    [{ when: 'unverified' }, ['vendorName', 'lines[1].amount']],
    [{ when: 'unverified', paths: ['total'] }, []],
    [{ when: 'unverified', paths: ['poNumber', 'lines[*].amount'] }, ['lines[1].amount', 'poNumber']],
    [{ when: 'lowConfidence' }, ['lines[1].amount']],
    [{ when: ['validationFailed', { condition: 'read.payload.total > 5' }] }, [null]],
  ])('%j pauses for the right fields', async (config, paths) => {
    const box = await sandbox(dialect);
    await box.run(chain({ read, between: values({}), look: node('review', config) }), {}, { mocks: true });
    expect((await deskOf(box).pending()).flatMap(({ reasons }) => reasons.map(({ path }) => path))).toEqual(
      paths,
    );
  });

  test('a condition gives its own message as the reason', async () => {
    const box = await sandbox(dialect);
    const when = { condition: 'payload.total > 5', message: '{{payload.total}} is a lot.' };
    await box.run(chain({ look: node('review', { when }) }), { total: 9 });
    expect((await deskOf(box).pending())[0].reasons).toMatchObject([{ message: '9 is a lot.' }]);
  });

  test('a doubt that a person settled does not pause the next review, and one that nobody saw does', async () => {
    const box = await sandbox(dialect);
    const doubt = node('review', { when: 'unverified' });
    const run = await box.run(
      chain({ read, unseen: node('review', { when: { condition: 'false' } }), first: doubt, second: doubt }),
      {},
      { mocks: true },
    );
    await deskOf(box).approve(await deskOf(box).next(), CLERK);
    expect(step(await box.ended(run), 'second').metadata.review.by).toBeNull();
  });

  test('a dry run passes straight through', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(chain({ look: node('review') }), { n: 1 }, { dryRun: true });
    expect([run.output, await deskOf(box).pending()]).toEqual([{ n: 1 }, []]);
  });

  test("a caller gets a child's output only after its second review", async () => {
    const box = await sandbox(dialect);
    const desk = deskOf(box);
    const child = chain(
      { first: node('review'), second: node('review') },
      { name: 'child', output: { ok: true } },
    );
    child.nodes.start.type = 'forward';
    await box.apply(child);
    const run = await box.run(chain({ call: node('callWorkflow', { workflow: 'child' }) }), { n: 1 });
    await desk.approve(await desk.next(), CLERK);
    const second = await desk.next();
    expect((await box.record(run)).status).toBe('waiting');
    await desk.approve(second, CLERK);
    expect((await box.ended(run)).output).toEqual({ ok: true });
  });
});
