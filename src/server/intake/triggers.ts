import type { z } from 'zod';
import type { Reader } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import type { Nodes } from '../../definition/file.js';
import { type EmailConfig, emailConfig } from '../../nodes/triggers/email.js';
import { type ScheduleConfig, scheduleConfig } from '../../nodes/triggers/schedule.js';
import { getVersion } from '../../workflows/workflow-rows.js';

export interface Trigger<Config> {
  node: string;
  config: Config;
}

interface Triggers {
  email: Trigger<EmailConfig>[];
  schedule: Trigger<ScheduleConfig>[];
}

export interface ActiveWorkflow extends Triggers {
  workflow: WorkflowRow;
}

const selectActive = query((db) =>
  db
    .selectFrom('workflows')
    .selectAll()
    .where('active_version', 'is not', null)
    .where('deleted_at', 'is', null),
);

export function isLive(workflow: WorkflowRow | undefined): workflow is WorkflowRow {
  return workflow?.deleted_at === null && workflow.active_version !== null && workflow.paused === 0;
}

/** The enabled email and schedule triggers of active versions. Each version is read once. */
export class TriggerIndex {
  private readonly known = new Map<string, { version: number; triggers: Triggers }>();

  /** Paused workflows too: mail for one is put off, not refused. */
  async all(db: Reader): Promise<ActiveWorkflow[]> {
    const found: ActiveWorkflow[] = [];
    for (const workflow of await db.all(selectActive)) {
      found.push({ workflow, ...(await this.of(db, workflow)) });
    }
    return found;
  }

  async of(db: Reader, workflow: WorkflowRow): Promise<Triggers> {
    const version = workflow.active_version as number;
    const known = this.known.get(workflow.id);
    if (known?.version === version) return known.triggers;
    const { nodes } = (await getVersion(db, workflow, version)).behaviour;
    const triggers = {
      email: ofType(nodes, 'email', emailConfig),
      schedule: ofType(nodes, 'schedule', scheduleConfig),
    };
    this.known.set(workflow.id, { version, triggers });
    return triggers;
  }
}

/** A version is validated before it is activated, so its configs parse. */
function ofType<Config>(nodes: Nodes, type: string, schema: z.ZodType<Config>): Trigger<Config>[] {
  return Object.entries(nodes)
    .filter(([, file]) => file.type === type && !file.disabled)
    .map(([node, file]) => ({ node, config: schema.parse(file.config ?? {}) }));
}
