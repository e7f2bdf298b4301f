import { describe, expect, test } from 'vitest';
import { chain, get, loop, node, statuses, step, values, withStore } from '../../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { DAY } from '../../core/clock.js';
import { listWaiting } from '../../matching/correlation-list.js';

const ROLES = {
  key: '{{payload.po}}',
  role: '{{payload.role}}',
  id: '{{payload.id}}',
  roles: ['order', 'slip', 'invoice'],
  many: ['slip'],
};

async function setUp(dialect, config = {}) {
  const box = await sandbox(dialect);
  const file = chain({
    meet: node('correlate', { ...ROLES, ...config }),
    next: values({ got: '{{payload}}' }),
    late: values({ got: '{{payload}}' }, { after: 'meet.timeout' }),
  });
  const workflow = await box.apply(file);
  const send = (role, id, more = {}, on = box) => on.run(workflow, { po: 7, role, id, ...more });
  const waiting = async () =>
    (await listWaiting(box.app.db.read, box.app.codec, box.workspaceId, box.clock.now(), { limit: 99 }))
      .items;
  return { box, file, send, waiting };
}

describe.each(DIALECTS)('Correlate on %s', (dialect) => {
  test('the lead waits for every role and for until, and a resent member replaces the earlier one', async () => {
    const { box, send, waiting } = await setUp(dialect, {
      until: '(payload.slip | sum: "qty") >= payload.order.qty',
    });
    const invoice = await send('invoice', 'I1');
    expect(statuses(await send('slip', 'S1', { qty: 9 }))).toMatchObject({
      meet: 'completed',
      next: 'skipped',
    });
    await send('slip', 'S1', { qty: 4 });
    expect((await waiting()).map(({ role, missing }) => [role, missing])).toEqual([
      ['invoice', ['order']],
      ['slip', ['order']],
    ]);
    await send('order', 'O', { qty: 9 });
    await send('slip', 'S2', { qty: 5 });
    expect((await box.ended(invoice)).output.got).toMatchObject({
      order: { id: 'O' },
      slip: [{ qty: 4 }, { qty: 5 }],
      invoice: { id: 'I1' },
    });
    expect(await waiting()).toEqual([]);
  });

  test('a correction that overtakes its original is not replaced by it', async () => {
    const box = await sandbox(dialect);
    const workflow = await box.apply(
      chain({
        slow: node('wait', { seconds: '{{payload.delay}}' }),
        meet: node('correlate', { ...ROLES, roles: ['slip', 'invoice'] }),
        next: values({ got: '{{payload.slip}}' }),
      }),
    );
    const send = (role, more) => box.run(workflow, { po: 7, role, id: 1, delay: 0, ...more });
    const original = await send('slip', { qty: 9, delay: 60 });
    await send('slip', { qty: 4 });
    await box.clock.advance(60_000);
    expect(step(await box.ended(original), 'meet').metadata.correlate).toEqual({ replacedByLaterRun: true });
    expect((await send('invoice')).output.got).toMatchObject([{ qty: 4 }]);
  });

  test("one member is not given to two of a loop's items", async () => {
    const box = await sandbox(dialect);
    const config = { key: 'po', roles: ['slip', 'invoice'], group: 'g' };
    await box.run(chain({ meet: node('correlate', { ...config, role: 'slip' }) }, { name: 'slips' }));
    const meet = node('correlate', { ...config, role: 'invoice' });
    expect((await box.run(chain({ each: loop('[1, 2]', { meet }) }))).status).toBe('waiting');
  });

  test('a caller gives up its place while its child waits for a counterpart, and is sealed by a sealed answer', async () => {
    const box = await sandbox(dialect);
    const meet = node('correlate', {
      key: 'po',
      role: '{{payload.role}}',
      roles: ['slip', 'invoice'],
      group: 'g',
    });
    await box.apply({
      sheaf: 1,
      name: 'inner',
      nodes: { start: { type: 'forward' }, meet: { ...meet, after: 'start' } },
    });
    const call = (workflow) => ({ call: node('callWorkflow', { workflow }, { after: 'start' }) });
    await box.apply({ sheaf: 1, name: 'middle', nodes: { start: { type: 'forward' }, ...call('inner') } });
    const outer = await box.apply(chain(call('middle'), { concurrency: { limit: 1 } }));
    const invoice = await box.run(outer, { role: 'invoice' });
    await box.ended(await box.start(outer, { role: 'slip' }));
    expect((await box.ended(invoice)).output.slip).toEqual({ role: 'slip' });

    const second = await box.start(outer, { role: 'invoice' });
    const secret = withStore({ iban: { type: 'string', sensitive: true } });
    await box.run(
      chain({ read: get(), slip: values({ role: 'slip' }), meet }, { name: 'secret', ...secret }),
    );
    expect([invoice.sensitive, (await box.ended(second)).sensitive]).toEqual([false, true]);
  });

  test('members are used up, except for a retry of the same lead', async () => {
    const { box, send } = await setUp(dialect);
    await send('order', 'O');
    await send('slip', 'S');
    const first = await send('invoice', 'I1');
    expect([first.status, (await send('invoice', 'I2')).status]).toEqual(['completed', 'waiting']);
    expect((await box.retry(first)).output).toEqual(first.output);
  });

  test('keepDays keeps members for later leads, for that long', async () => {
    const { box, send } = await setUp(dialect, { keepDays: 30 });
    await send('order', 'O');
    await send('slip', 'S');
    const outcomes = [];
    for (const id of ['I1', 'I2', 'I3']) {
      outcomes.push((await send('invoice', id)).status);
      box.clock.advance(20 * DAY);
    }
    expect(outcomes).toEqual(['completed', 'completed', 'waiting']);
  });

  test('a timeout gives what has arrived, and leaves it for a later lead', async () => {
    const { box, send, waiting } = await setUp(dialect, { timeoutSeconds: 60 });
    const invoice = await send('invoice', 'I1');
    await send('order', 'O');
    expect(step(await box.fastForward(invoice), 'late').payload.got).toMatchObject({
      order: { id: 'O' },
      slip: [],
    });
    expect((await waiting()).map(({ role }) => role)).toEqual(['order']);
  });

  test('a resent lead takes the place of the one that waits, so only one goes on', async () => {
    const { box, send } = await setUp(dialect, { keepDays: 30 });
    const leads = [await send('invoice', 'I1'), await send('invoice', 'I1')];
    await send('order', 'O');
    await send('slip', 'S');
    expect([statuses(await box.ended(leads[0])).next, statuses(await box.ended(leads[1])).next]).toEqual([
      'skipped',
      'completed',
    ]);
  });

  test('workflows gather together only if they share a group', async () => {
    const { box, file, send } = await setUp(dialect, { group: 'purchases' });
    const alone = structuredClone(file);
    delete alone.nodes.meet.config.group;
    await send('order', 'O');
    await send('slip', 'S');
    const invoice = { po: 7, role: 'invoice', id: 'I' };
    expect((await box.run({ ...alone, name: 'alone' }, invoice)).status).toBe('waiting');
    expect((await box.run({ ...file, name: 'shared' }, invoice)).status).toBe('completed');
  });

  test('a lead is woken by a deposit from another branch of its own run', async () => {
    const box = await sandbox(dialect);
    const meet = (role) =>
      node('correlate', { key: 1, role, roles: ['slip', 'invoice'] }, { after: 'start' });
    expect(
      (await box.ended(await box.start(chain({ lead: meet('invoice'), part: meet('slip') })))).status,
    ).toBe('completed');
  });

  test('no arrival is missed when all come at once on two runners', async () => {
    const { box, send } = await setUp(dialect);
    const other = await box.another();
    const arrivals = Array.from({ length: 15 }, (_, po) =>
      Promise.all([
        send('invoice', 'I', { po }),
        send('order', 'O', { po }, other),
        send('slip', 'S', { po }, po % 2 ? box : other),
      ]),
    );
    for (const [po, [invoice]] of (await Promise.all(arrivals)).entries())
      expect((await box.ended(invoice)).output.got.order.po).toBe(po);
  });
});
