import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { set, withStore } from '../../../test/support/flows.js';
import { DIALECTS, sandbox } from '../../../test/support/sandbox.js';
import { DAY, HOUR, isoTime, MINUTE, SECOND } from '../../core/clock.js';
import { query } from '../../db/query.js';
import { updateWorkflowRow } from '../../workflows/saving.js';
import { startIntake } from './intake.js';
import { Scheduler } from './scheduler.js';
import { latestTick, tickAfter } from './ticks.js';
import { TriggerIndex } from './triggers.js';

const flow = (config, rest = {}) => ({
  sheaf: 1,
  name: 'ticks',
  nodes: { tick: { type: 'schedule', config, ...rest } },
});
const HOURLY = flow({ cron: '0 * * * *' });

/** What a server that has just started does in its first second. */
async function look({ app }) {
  const index = new TriggerIndex();
  await new Scheduler(app, index).look(await index.all(app.db.read));
}

async function fired(box) {
  const runs = await box.app.db.read.all(query((db) => db.selectFrom('runs').select('id').orderBy('id')));
  return Promise.all(runs.map(async (run) => (await box.ended(run)).steps[0].payload.scheduledFor));
}

function change(box, workflow, changes) {
  return box.app.db.transaction((tx) =>
    updateWorkflowRow(tx, workflow, { ...changes, updated_at: box.clock.now() }),
  );
}

async function pass(box, ms) {
  box.clock.advance(ms);
  await look(box);
}

describe.each(DIALECTS)('schedules on %s', (dialect) => {
  it('fires once per tick when two servers compete', async () => {
    const box = await sandbox(dialect);
    const other = await box.another();
    await box.apply(HOURLY);
    for (let hour = 0; hour < 3; hour++) {
      box.clock.advance(HOUR);
      await Promise.all([look(box), look(other), look(box), look(other)]);
    }
    expect(await fired(box)).toEqual(['10', '11', '12'].map((hour) => `2026-03-02T${hour}:00:00.000Z`));
    expect([...box.logged, ...other.logged].filter(({ level }) => level !== 'info')).toEqual([]);
  });

  it('fires once after downtime, for the last tick missed, even if the file is applied again at start-up', async () => {
    const box = await sandbox(dialect);
    await box.apply(HOURLY);
    await look(box);
    box.clock.advance(5 * HOUR + 20 * MINUTE);
    await box.apply({ ...HOURLY, output: 'changed' });
    await look(box);
    await pass(box, MINUTE);
    expect(await fired(box)).toEqual(['2026-03-02T14:00:00.000Z']);
  });

  it('does not catch up on a pause, on the time before activation, or after deletion', async () => {
    const box = await sandbox(dialect);
    await box.apply(HOURLY, { activate: false });
    await pass(box, 2 * HOUR + MINUTE);
    const workflow = await box.apply(HOURLY);
    await look(box);
    await change(box, workflow, { paused: 1 });
    await pass(box, 2 * HOUR);
    await change(box, workflow, { paused: 0 });
    await pass(box, MINUTE);
    expect(await fired(box)).toEqual([]);
    await pass(box, HOUR);
    await change(box, workflow, { deleted_at: box.clock.now() });
    await pass(box, HOUR);
    expect(await fired(box)).toEqual(['2026-03-02T14:00:00.000Z']);
  });

  it('notices a workflow that another process activates, and fires on the clock', async () => {
    const box = await sandbox(dialect);
    const intake = await startIntake(box.app, { host: '127.0.0.1' });
    onTestFinished(() => intake.stop());
    await (await box.another({ advances: 'none' })).apply(HOURLY);
    box.clock.advance(HOUR);
    await vi.waitFor(async () => expect(await fired(box)).toEqual(['2026-03-02T10:00:00.000Z']), 10_000);
  });
});

describe('schedules', () => {
  it('starts afresh when the expression changes, and not at all when disabled', async () => {
    const box = await sandbox();
    await box.apply(flow({ cron: '0 0 1 * *' }));
    await pass(box, 2 * HOUR + MINUTE);
    await box.apply(HOURLY);
    await look(box);
    await pass(box, HOUR);
    const { nodes } = flow({ cron: '0 * * * *' }, { disabled: true });
    await box.apply({ ...HOURLY, nodes: { ...nodes, hook: { type: 'webhook' } } });
    await pass(box, HOUR);
    expect(await fired(box)).toEqual(['2026-03-02T12:00:00.000Z']);
  });

  it('keeps the tick of a workflow that cannot start, and holds up no other', async () => {
    const box = await sandbox();
    const nodes = { ...HOURLY.nodes, keep: set({}, {}, { after: 'tick' }) };
    await box.apply({
      ...HOURLY,
      name: 'broken',
      nodes,
      ...withStore(),
      concurrency: { key: '{{payload.x}}', limit: 1 },
    });
    await box.apply(HOURLY);
    await look(box);
    await pass(box, HOUR);
    expect(await fired(box)).toHaveLength(1);
    expect(box.logged).toContainEqual(
      expect.objectContaining({ message: expect.stringMatching(/could not start/) }),
    );
    box.clock.advance(MINUTE);
    await box.apply({ ...HOURLY, name: 'broken' });
    await look(box);
    expect(await fired(box)).toEqual(['2026-03-02T10:00:00.000Z', '2026-03-02T10:00:00.000Z']);
  });

  it('gives a run that is started by hand the present time', async () => {
    const box = await sandbox();
    expect((await box.run(HOURLY)).output).toEqual({ scheduledFor: '2026-03-02T09:00:00.000Z' });
  });

  it.each([
    [{ cron: 'every day' }, /cron.*is not a cron expression/],
    [{ cron: '61 * * * *' }, /is not a cron expression/],
    [{ cron: '' }, /is not a cron expression/],
    [{ cron: '2030-01-01T09:00:00' }, /is not a cron expression/],
    [{ cron: '0 0 31 2 *' }, /never comes/],
    [{ cron: '0 0 * * *', timezone: 'Berlin' }, /timezone.*is not a known time zone/],
  ])('refuses %j', async (config, message) => {
    await expect((await sandbox()).apply(flow(config))).rejects.toThrow(message);
  });
});

describe('ticks when the clocks change', () => {
  function ticks(cron: string, from: string, count: number) {
    const config = { cron, timezone: 'Europe/Berlin' };
    let time = Date.parse(from);
    return Array.from({ length: count }, () => {
      const before = time;
      time = tickAfter(config, time);
      expect(latestTick(config, before, time)).toBe(time);
      expect(latestTick(config, before, time + SECOND / 2)).toBe(time);
      expect(latestTick(config, time - 9 * DAY, time + MINUTE)).toBe(time);
      return isoTime(time).slice(5, 16);
    });
  }

  it('keeps the local time of day', () => {
    expect(ticks('0 9 * * *', '2026-03-28T00:00Z', 2)).toEqual(['03-28T08:00', '03-29T07:00']);
  });

  it('fires a time that is left out right after the gap', () => {
    expect(ticks('30 2,14 * * *', '2026-03-29T00:00Z', 2)).toEqual(['03-29T01:00', '03-29T12:30']);
  });

  it('fires a time that comes twice once', () => {
    expect(ticks('30 2,14 * * *', '2026-10-25T00:00Z', 2)).toEqual(['10-25T00:30', '10-25T13:30']);
  });

  it('keeps an interval going through the repeated hour', () => {
    expect(ticks('0 * * * *', '2026-10-24T23:30Z', 3)).toEqual(['10-25T00:00', '10-25T01:00', '10-25T02:00']);
  });
});
