import { describe, expect, it } from 'vitest';
import { DAY } from '../../src/core/clock.js';
import { chain, node, set, withStore } from '../support/flows.js';
import { DIALECTS } from '../support/sandbox.js';
import { refusal, served } from '../support/server.js';

describe.each(DIALECTS)('reviews and usage on %s', (dialect) => {
  it('assigns, keeps a draft, and lets the first decision stand', async () => {
    const { api, box, person } = await served(dialect);
    const run = await box.run(chain({ look: node('review') }), { total: 1 });
    const reviewer = (await person('reviewer')).api;
    const [params] = (await reviewer.listReviews({ query: { status: 'pending', assignee: 'none' } })).items;
    await api.assignReview({ params, body: { assignee: 'Reviewer@example.com' } });
    await reviewer.saveReviewDraft({ params, body: { data: { total: 2 } } });
    expect((await reviewer.listReviews({ query: { assignee: 'reviewer@example.com' } })).items).toMatchObject(
      [{ runId: run.id, data: { total: 1 }, draft: { total: 2 } }],
    );

    await reviewer.approveReview({ params, body: { data: { total: 31337 } } });
    expect(await refusal(api.rejectReview({ params }))).toMatchObject({
      status: 409,
      detail: expect.stringContaining('reviewer@example.com'),
    });
    expect((await box.ended(run)).output).toEqual({ total: 31337 });
    const { items } = await api.listAudit({ query: { action: 'review' } });
    expect(items).toMatchObject([
      { action: 'review.approve', actor: { name: 'reviewer' } },
      { action: 'review.assign' },
    ]);
    expect(items[0].details).toEqual({ runId: run.id, assignee: 'reviewer@example.com', changed: ['total'] });
  });

  it('counts volume, failures, the backlog and the share that needed no person', async () => {
    const { api, box } = await served(dialect);
    const flow = chain(
      {
        look: node('review', { when: { condition: 'payload.doubt' } }),
        save: set({}, { key: '{{payload.id}}' }),
      },
      withStore(),
    );
    await box.run(flow, { id: 'too old' });
    box.clock.advance(DAY);
    for (const payload of [{ id: 1 }, { id: 2 }, { id: 3 }, {}]) await box.run(flow, payload);
    box.clock.advance(DAY);
    const reviewed = await box.run(flow, { id: 4, doubt: true }, { file: { name: 'a.txt', bytes: 'a' } });
    await api.approveReview({ params: (await api.listReviews()).items[0] });
    await box.ended(reviewed);
    await box.run(flow, { id: 5, doubt: true });
    await box.run(flow, { id: 6 }, { dryRun: true });

    expect(await api.getUsage({ query: { days: 2 } })).toMatchObject({
      totals: { runs: 6, completed: 4, failed: 1, documents: 1 },
      days: [
        { date: '2026-03-03', runs: 4, failed: 1 },
        { date: '2026-03-04', runs: 2, completed: 1 },
      ],
      workflows: [{ slug: 'test', runs: 6 }],
      withoutPerson: 0.75,
      reviews: { pending: 1, oldestAt: '2026-03-04T09:00:00.000Z' },
      unfinished: { queued: 0, running: 0, waiting: 1 },
    });
    const metrics = await (await api.getMetrics()).text();
    expect(metrics).toContain('sheaf_runs_ended_total{status="failed"} 1');
    expect(metrics).toContain('sheaf_reviews_pending 1');
    expect(metrics).toContain(
      'sheaf_http_request_duration_seconds_count{operation="getUsage",status="200"} 1',
    );
  });
});
