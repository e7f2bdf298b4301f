import { connectionRoutes } from './routes/connections.js';
import { documentRoutes } from './routes/documents.js';
import { lessonRoutes } from './routes/lessons.js';
import { mailRoutes } from './routes/mail.js';
import { reviewRoutes } from './routes/reviews.js';
import { runRoutes } from './routes/runs.js';
import { sessionRoutes } from './routes/session.js';
import { storeRoutes } from './routes/stores.js';
import { usageRoutes } from './routes/usage.js';
import { workflowRoutes } from './routes/workflows.js';
import { workspaceRoutes } from './routes/workspace.js';

/** The whole API, by operation name. */
export const ROUTES = {
  ...workflowRoutes,
  ...runRoutes,
  ...documentRoutes,
  ...storeRoutes,
  ...reviewRoutes,
  ...lessonRoutes,
  ...connectionRoutes,
  ...mailRoutes,
  ...usageRoutes,
  ...sessionRoutes,
  ...workspaceRoutes,
};

export type Api = typeof ROUTES;
export type Operation = keyof Api;
