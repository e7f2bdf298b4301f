import { z } from 'zod';
import { email } from '../accounts.js';
import { byId, json, listOf, pageQuery, reference } from '../common.js';
import { waitingMember } from '../correlations.js';
import { approval, REVIEW_STATUSES, rejection, reviewRecord } from '../reviews.js';
import type { Routes } from '../route.js';

export const reviewRoutes = {
  listReviews: {
    method: 'GET',
    path: '/reviews',
    role: 'viewer',
    summary: 'List reviews',
    query: pageQuery.extend({
      status: z.enum(REVIEW_STATUSES).optional(),
      assignee: reference.optional().describe('An e-mail address, or `none`.'),
      workflow: reference.optional(),
      runId: reference.optional(),
    }),
    reply: listOf(reviewRecord),
  },
  getReview: {
    method: 'GET',
    path: '/reviews/{id}',
    role: 'viewer',
    summary: 'Get a review',
    params: byId,
    reply: reviewRecord,
  },
  approveReview: {
    method: 'POST',
    path: '/reviews/{id}/approve',
    role: 'reviewer',
    summary: 'Approve it. The first decision stands, and a second is 409',
    params: byId,
    body: approval,
    reply: reviewRecord,
  },
  rejectReview: {
    method: 'POST',
    path: '/reviews/{id}/reject',
    role: 'reviewer',
    summary: 'Reject it',
    params: byId,
    body: rejection,
    reply: reviewRecord,
  },
  assignReview: {
    method: 'PUT',
    path: '/reviews/{id}/assignee',
    role: 'reviewer',
    summary: 'Say who should look at it',
    params: byId,
    body: z.strictObject({ assignee: email.nullable() }),
    reply: reviewRecord,
  },
  saveReviewDraft: {
    method: 'PUT',
    path: '/reviews/{id}/draft',
    role: 'reviewer',
    summary: 'Keep edits without deciding. Null discards them',
    params: byId,
    body: z.strictObject({ data: json }),
    reply: reviewRecord,
  },
  listCorrelations: {
    method: 'GET',
    path: '/correlations',
    role: 'viewer',
    summary: 'List the documents that wait for a counterpart, oldest first',
    query: pageQuery,
    reply: listOf(waitingMember),
  },
  discardCorrelation: {
    method: 'DELETE',
    path: '/correlations/{id}',
    role: 'member',
    summary: 'Discard a deposited member, so that no lead takes it',
    params: byId,
  },
} as const satisfies Routes;
