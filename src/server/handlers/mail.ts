import type { mailRoutes } from '../../api/routes/mail.js';
import { getWorkflow } from '../../workflows/workflow-rows.js';
import type { Handlers } from '../call.js';
import { mailAddressOf } from '../intake/addresses.js';
import { listMail } from '../intake/mail-log.js';
import { mailboxStatuses } from '../intake/mailboxes.js';

export const mailHandlers: Handlers<typeof mailRoutes> = {
  async getMailSetup({ app, server, caller, params }) {
    const workflow = await getWorkflow(app.db.read, caller.workspaceId, params.slug);
    const mailboxes = await mailboxStatuses(app, workflow);
    return { address: mailAddressOf(app, workflow), smtpPort: server.smtpPort ?? null, mailboxes };
  },

  async listMail({ app, caller, query }) {
    const workflow = query.workflow && (await getWorkflow(app.db.read, caller.workspaceId, query.workflow));
    return listMail(app, caller.workspaceId, { ...query, workflowId: workflow ? workflow.id : undefined });
  },
};
