import { z } from 'zod';
import type { workflowRoutes } from '../../api/routes/workflows.js';
import type { NodeType } from '../../api/workflows.js';
import type { JsonObject } from '../../core/json.js';
import type { NodeDescriptor } from '../../definition/descriptor.js';
import { DEFAULT_PORT } from '../../definition/file.js';
import { WorkflowEditor } from '../../workflows/editing.js';
import { importWorkflow } from '../../workflows/importing.js';
import {
  checkFile,
  draftPorts,
  listVersions,
  toWorkflowSummary,
  workflowDetail,
  workflowListing,
} from '../../workflows/viewing.js';
import { getWorkflow, listWorkflows } from '../../workflows/workflow-rows.js';
import type { Handlers } from '../call.js';
import { asAttachment, pageOf } from '../replies.js';

export const workflowHandlers: Handlers<typeof workflowRoutes> = {
  listNodes: ({ app }) => ({ items: [...app.nodes.values()].map(toNodeType), next: null }),

  async listWorkflows({ app, caller, query }) {
    const { items, next } = pageOf(await listWorkflows(app.db.read, caller.workspaceId), query);
    return { items: await Promise.all(items.map((row) => workflowListing(app, row))), next };
  },

  async createWorkflow({ app, caller, body }) {
    return workflowDetail(app, await new WorkflowEditor(app, caller).create(body.file));
  },

  validateWorkflow: ({ app, caller, body }) => checkFile(app, caller.workspaceId, body.file),

  async draftWorkflow({ app, server, caller, body, reply }) {
    const { draftWorkflow } = await import('../../workflows/drafting/draft.js');
    return draftWorkflow(app, caller.workspaceId, body, server.waits.signalFor(reply));
  },

  async importWorkflow({ app, caller, body }) {
    const { workflow, ...report } = await importWorkflow(app, caller, body);
    return { workflow: await workflowDetail(app, workflow), ...report };
  },

  async getWorkflow({ app, caller, params, query }) {
    return workflowDetail(
      app,
      await getWorkflow(app.db.read, caller.workspaceId, params.slug),
      query.version,
    );
  },

  async saveWorkflow({ app, caller, params, body }) {
    return workflowDetail(
      app,
      await new WorkflowEditor(app, caller).save(params.slug, body.file, body.baseVersion),
    );
  },

  deleteWorkflow: ({ app, caller, params }) => new WorkflowEditor(app, caller).remove(params.slug),

  async listVersions({ app, caller, params, query }) {
    return listVersions(app.db.read, await getWorkflow(app.db.read, caller.workspaceId, params.slug), query);
  },

  async restoreVersion({ app, caller, params }) {
    return workflowDetail(app, await new WorkflowEditor(app, caller).restore(params.slug, params.version));
  },

  async activateWorkflow({ app, caller, params, body }) {
    return toWorkflowSummary(await new WorkflowEditor(app, caller).activate(params.slug, body.version));
  },

  async pauseWorkflow({ app, caller, params }) {
    return toWorkflowSummary(await new WorkflowEditor(app, caller).setPaused(params.slug, true));
  },

  async resumeWorkflow({ app, caller, params }) {
    return toWorkflowSummary(await new WorkflowEditor(app, caller).setPaused(params.slug, false));
  },

  async duplicateWorkflow({ app, caller, params, body }) {
    return workflowDetail(app, await new WorkflowEditor(app, caller).duplicate(params.slug, body.name));
  },

  async exportWorkflow({ app, caller, params, query: { version, format }, reply }) {
    const { writeSource } = await import('../../definition/source.js');
    const workflow = await getWorkflow(app.db.read, caller.workspaceId, params.slug);
    const file = await app.workflows.export(app.db.read, workflow, version);
    asAttachment(reply, `${workflow.slug}.${format}`, `application/${format}`);
    return Buffer.from(writeSource(file, format));
  },
};

function toNodeType(node: NodeDescriptor): NodeType {
  const { type, category, label, description, preview = false, inDryRun = null, hasBody = false } = node;
  const config = z.toJSONSchema(node.config, { io: 'input', unrepresentable: 'any' }) as JsonObject;
  const ports = node.ports ? (draftPorts(node, {}) ?? null) : [DEFAULT_PORT];
  return { type, category, label, description, preview, inDryRun, hasBody, ports, config };
}
