import type { Caller } from '../../accounts/caller.js';
import type { reviewRoutes } from '../../api/routes/reviews.js';
import type { App } from '../../app/app.js';
import { type Alongside, Reviews } from '../../app/reviews.js';
import { audit } from '../../audit/audit.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import { discardMember, listWaiting } from '../../matching/correlation-list.js';
import { getWorkflow, workflowById } from '../../workflows/workflow-rows.js';
import type { Handlers } from '../call.js';

export const reviewHandlers: Handlers<typeof reviewRoutes> = {
  async listReviews({ app, caller, query }) {
    const workflow = query.workflow && (await getWorkflow(app.db.read, caller.workspaceId, query.workflow));
    return new Reviews(app).list(caller.workspaceId, caller, {
      ...query,
      workflowId: workflow ? workflow.id : undefined,
      assignee: query.assignee === 'none' ? null : query.assignee?.toLowerCase(),
    });
  },

  getReview: ({ app, caller, params }) => new Reviews(app).get(caller.workspaceId, caller, params.id),

  approveReview: ({ app, caller, params, body }) =>
    new Reviews(app).approve(caller.workspaceId, caller, params.id, body, noting(app, caller, 'approve')),

  rejectReview: ({ app, caller, params, body }) =>
    new Reviews(app).reject(caller.workspaceId, caller, params.id, body, noting(app, caller, 'reject')),

  assignReview: ({ app, caller, params, body }) =>
    new Reviews(app).assign(
      caller.workspaceId,
      caller,
      params.id,
      body.assignee,
      noting(app, caller, 'assign'),
    ),

  saveReviewDraft: ({ app, caller, params, body }) =>
    new Reviews(app).saveDraft(caller.workspaceId, caller, params.id, body.data ?? null),

  listCorrelations: ({ app, caller, query }) =>
    listWaiting(app.db.read, app.codec, caller.workspaceId, app.clock.now(), {
      ...query,
      openOnly: caller.role === 'viewer',
    }),

  discardCorrelation: ({ app, caller, params: { id } }) =>
    app.db.transaction(async (tx) => {
      await discardMember(tx, caller.workspaceId, id);
      await audit(tx, app.clock, caller, 'correlation.discard', { id, name: id });
    }),
};

/** The log is not encrypted, so it names the paths that changed and never their values. */
function noting({ clock }: App, caller: Caller, action: string): Alongside {
  return async (tx, { id, runId, workflowId, assignee, decision }) => {
    const { name } = (await workflowById(tx, workflowId)) as WorkflowRow;
    const details = { runId, assignee, changed: decision?.changes.map(({ path }) => path) ?? [] };
    return audit(tx, clock, caller, `review.${action}`, { id, name }, details);
  };
}
