import { byId, listOf, pageQuery, reference } from '../common.js';
import { supplierRecord } from '../lessons.js';
import type { Routes } from '../route.js';

export const lessonRoutes = {
  listSuppliers: {
    method: 'GET',
    path: '/suppliers',
    role: 'reviewer',
    summary: "List what Extract has learned from reviewers' corrections, by supplier",
    query: pageQuery,
    reply: listOf(supplierRecord),
  },
  forgetSupplier: {
    method: 'DELETE',
    path: '/suppliers/{id}',
    role: 'reviewer',
    summary: "Forget all that was learned about a supplier's documents",
    params: byId,
  },
  forgetLesson: {
    method: 'DELETE',
    path: '/suppliers/{id}/lessons/{lessonId}',
    role: 'reviewer',
    summary: 'Forget one lesson',
    params: byId.extend({ lessonId: reference }),
  },
} as const satisfies Routes;
