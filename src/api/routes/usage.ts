import { z } from 'zod';
import { whole } from '../common.js';
import type { Routes } from '../route.js';
import { usage } from '../usage.js';

export const usageRoutes = {
  getUsage: {
    method: 'GET',
    path: '/usage',
    role: 'viewer',
    summary: 'Get volume, failures, credits and the review backlog',
    description: 'It counts the runs that retention has kept. A dry run counts for its credits alone.',
    query: z.object({ days: whole(1, 366).default(30).describe('Today and the days before it.') }),
    reply: usage,
  },
  getMetrics: {
    method: 'GET',
    path: '/metrics',
    role: 'viewer',
    summary: "Get Prometheus metrics of this process and of the caller's workspace",
    reply: 'file',
  },
} as const satisfies Routes;
