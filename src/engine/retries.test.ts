import { describe, expect, test } from 'vitest';
import { chain, loop, node, set, step, values, withStore } from '../../test/support/flows.js';
import { remote } from '../../test/support/outside.js';
import { DIALECTS, sandbox } from '../../test/support/sandbox.js';
import { resumeByLink } from '../app/resume.js';
import { Reviews } from '../app/reviews.js';
import { SheafError } from '../core/errors.js';

describe.each(DIALECTS)('a retry by hand on %s', (dialect) => {
  test.each([false, true])(
    'repeats nothing that holds a time, an id or a link (in a called workflow: %s)',
    async (called) => {
      const { nodes, calls } = remote(() => {
        if ([2, 4].includes(calls.length)) throw new SheafError('refused', 'Not this time.');
        return null;
      });
      const box = await sandbox(dialect, { nodes });
      const stamped = { at: '{{now}}', id: '{{uuid}}', other: '{{uuid}}', url: '{{run.url}}' };
      const body = { write: set(stamped), post: node('remote', { send: stamped }, { after: 'write' }) };
      const file = chain({ each: loop('[1, 2]', body) }, { name: 'inner', ...withStore() });
      file.nodes.start.type = 'forward';
      const inner = await box.apply(file);
      let run = await box.ended(
        await box.start(called ? chain({ call: node('callWorkflow', { workflow: 'inner' }) }) : inner),
      );
      while (run.status === 'failed') {
        box.clock.advance(1000);
        run = await box.ended(await box.retry(run));
      }
      const sent = calls.map(({ request, idempotencyKey }) => JSON.stringify([request, idempotencyKey]));
      expect([sent.length, new Set(sent).size]).toEqual([6, 2]);
      expect(new Set((await box.values()).flatMap(({ id, other }) => [id, other])).size).toBe(4);
      expect(await box.values()).toHaveLength(2);
    },
  );

  test('is refused while another is under way, and gets the calls to the link that the first run sent', async () => {
    const box = await sandbox(dialect);
    const link = values({ url: '{{run.resumeUrls.hook}}' });
    const first = await box.fastForward(
      await box.start(chain({ link, hook: node('wait', { webhook: true, timeoutSeconds: 5 }) })),
    );
    const second = await box.retry(first);
    await expect(box.retry(first)).rejects.toThrow(`retried already, as ${second.id}`);
    await resumeByLink(box.app, step(first, 'link').payload.url.split('/').at(-1), { ok: true });
    expect((await box.ended(second)).output).toEqual({ ok: true });
    await expect(box.retry(first, { once: true })).rejects.toThrow('retried already');
  });

  test('cannot put other data under the name of whoever approved', async () => {
    const box = await sandbox(dialect);
    const run = await box.run(chain({ look: node('review', {}), post: values({}) }), { total: 10 });
    const admin = { id: 'a', name: 'a', email: 'a@example.com', role: 'admin' };
    await new Reviews(box.app).approve(box.workspaceId, admin, step(run, 'look').metadata.review.id, {});
    const retry = box.retry(await box.ended(run), { from: 'post', input: { total: 9999 } });
    await expect(retry).rejects.toThrow('a@example.com decided on at "look"');
  });
});
