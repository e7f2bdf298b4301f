import type { usageRoutes } from '../../api/routes/usage.js';
import { usageOf } from '../../app/usage.js';
import type { Handlers } from '../call.js';

export const usageHandlers: Handlers<typeof usageRoutes> = {
  getUsage: ({ app, caller, query }) => usageOf(app, caller.workspaceId, query.days),

  getMetrics({ server: { metrics }, caller, reply }) {
    reply.type(metrics.contentType);
    return metrics.report(caller.workspaceId);
  },
};
