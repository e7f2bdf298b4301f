import type { App } from '../../app/app.js';
import { isoTime, MINUTE } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import type { Transaction } from '../../db/database.js';
import { query } from '../../db/query.js';
import type { ScheduleRow } from '../../db/tables/intake.js';
import type { WorkflowRow } from '../../db/tables/workspaces.js';
import type { ScheduleConfig } from '../../nodes/triggers/schedule.js';
import { workflowById } from '../../workflows/workflow-rows.js';
import { faultFields } from './faults.js';
import { latestTick, tickAfter } from './ticks.js';
import { type ActiveWorkflow, isLive, type Trigger, type TriggerIndex } from './triggers.js';

const RETRY_MS = MINUTE;

const selectAll = query((db) => db.selectFrom('schedules').selectAll());
const takeRows = query((db, { id }: { id: string }) =>
  db.deleteFrom('schedules').where('workflow_id', '=', id).returningAll(),
);
const insertRow = query((db, { workflow_id, node, rule, next_at }: ScheduleRow) =>
  db.insertInto('schedules').values({ workflow_id, node, rule, next_at }),
);

const ruleOf = ({ cron, timezone }: ScheduleConfig) => `${cron} ${timezone}`;
const keyOf = (workflowId: string, node: string, rule: string) => `${workflowId} ${node} ${rule}`;

/** Every server runs one. A tick's run and the time of the next tick share a commit, so only one server fires it. */
export class Scheduler {
  /** Workflows that could not start, with the time to try them again. Their tick stays due. */
  private readonly resting = new Map<string, number>();

  constructor(
    private readonly app: App,
    private readonly index: TriggerIndex,
  ) {}

  async look(active: ActiveWorkflow[]): Promise<void> {
    const { db, clock, log } = this.app;
    for (const workflowId of this.unsettled(active, await db.read.all(selectAll))) {
      if ((this.resting.get(workflowId) ?? 0) > clock.now()) continue;
      try {
        await db.transaction((tx) => this.settle(tx, workflowId));
        this.resting.delete(workflowId);
      } catch (error) {
        if (error instanceof SheafError) this.resting.set(workflowId, clock.now() + RETRY_MS);
        log.warn(
          { workflowId, ...faultFields(error) },
          'A scheduled run could not start, and will be tried again',
        );
      }
    }
  }

  /** The workflows with a schedule that is due, new, changed or gone. */
  private unsettled(active: ActiveWorkflow[], rows: ScheduleRow[]): Set<string> {
    const now = this.app.clock.now();
    const wanted = new Map<string, string>();
    for (const { workflow, schedule } of active.filter(({ workflow }) => isLive(workflow))) {
      for (const { node, config } of schedule)
        wanted.set(keyOf(workflow.id, node, ruleOf(config)), workflow.id);
    }
    const found = new Set<string>();
    for (const row of rows) {
      const isWanted = wanted.delete(keyOf(row.workflow_id, row.node, row.rule));
      if (!isWanted || row.next_at <= now) found.add(row.workflow_id);
    }
    return new Set([...found, ...wanted.values()]);
  }

  /** Reads everything again under the lock, since another server may have got here first. */
  private async settle(tx: Transaction, workflowId: string): Promise<void> {
    await tx.lock(`schedules:${workflowId}`, 'exclusive');
    const rows = await tx.all(takeRows, { id: workflowId });
    const workflow = await workflowById(tx, workflowId);
    if (!isLive(workflow)) return;
    for (const trigger of (await this.index.of(tx, workflow)).schedule) {
      const { node, config } = trigger;
      const rule = ruleOf(config);
      // A schedule is keyed by its rule as well, so a changed one starts afresh from the activation or resumption.
      const kept = rows.find((row) => row.node === node && row.rule === rule);
      const due = kept?.next_at ?? tickAfter(config, workflow.updated_at);
      const next_at = await this.fire(tx, workflow, trigger, due);
      await tx.run(insertRow, { workflow_id: workflowId, node, rule, next_at });
    }
  }

  /** Starts one run if any tick is due, and gives the time of the next. */
  private async fire(tx: Transaction, workflow: WorkflowRow, trigger: Trigger<ScheduleConfig>, due: number) {
    const now = this.app.clock.now();
    if (due > now) return due;
    const payload = { scheduledFor: isoTime(latestTick(trigger.config, due, now)) };
    await this.app.engine.intake.enqueue(tx, { workflow, trigger: trigger.node, input: { payload } });
    return tickAfter(trigger.config, now);
  }
}
