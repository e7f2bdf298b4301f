import type { Caller } from '../../accounts/caller.js';
import type { lessonRoutes } from '../../api/routes/lessons.js';
import type { App } from '../../app/app.js';
import { audit } from '../../audit/audit.js';
import type { Handlers } from '../call.js';

function forget(app: App, caller: Caller, id: string, lessonId?: string): Promise<void> {
  return app.db.transaction(async (tx) => {
    await app.lessons.suppliers.forget(tx, caller.workspaceId, id, lessonId);
    // The audit log is not encrypted, so it does not name the supplier.
    const subject = { id, name: "A supplier's lessons" };
    await audit(tx, app.clock, caller, 'lesson.forget', subject, { lesson: lessonId ?? 'all' });
  });
}

export const lessonHandlers: Handlers<typeof lessonRoutes> = {
  async listSuppliers({ app, caller, query }) {
    await app.lessons.catchUp(caller.workspaceId);
    return app.lessons.suppliers.list(app.db.read, caller.workspaceId, query);
  },
  forgetSupplier: ({ app, caller, params }) => forget(app, caller, params.id),
  forgetLesson: ({ app, caller, params }) => forget(app, caller, params.id, params.lessonId),
};
