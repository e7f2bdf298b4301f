import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { App } from '../app/app.js';
import { backlogOf } from '../app/usage.js';
import { SECOND } from '../core/clock.js';

export class Metrics {
  readonly contentType = Registry.PROMETHEUS_CONTENT_TYPE;
  readonly stop: () => void;
  private readonly registry = new Registry();
  private watchesProcess = false;

  private readonly requests = new Histogram({
    name: 'sheaf_http_request_duration_seconds',
    help: 'How long requests took, with the time that they asked to wait.',
    labelNames: ['operation', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: [this.registry],
  });

  constructor(private readonly app: App) {
    const registers = [this.registry];
    const ended = new Counter({
      name: 'sheaf_runs_ended_total',
      help: 'Runs that ended in this process.',
      labelNames: ['status'],
      registers,
    });
    new Gauge({
      name: 'sheaf_runs_active',
      help: 'Runs that this process is working on.',
      registers,
      collect() {
        this.set(app.engine.activeRuns);
      },
    });
    this.stop = app.engine.watchers.onCommit(({ run }) => {
      if (run.finished_at !== null) ended.inc({ status: run.status });
    });
  }

  answered(operation: string, status: number, ms: number): void {
    this.requests.observe({ operation, status }, ms / SECOND);
  }

  async report(workspaceId: string): Promise<string> {
    // Watching the process keeps a timer going, which a server that nobody scrapes can do without.
    if (!this.watchesProcess) collectDefaultMetrics({ register: this.registry });
    this.watchesProcess = true;
    const { unfinished, reviews } = await backlogOf(this.app.db.read, workspaceId);
    const own = new Registry();
    const registers = [own];
    const runs = new Gauge({
      name: 'sheaf_runs_unfinished',
      help: "The workspace's unfinished runs.",
      labelNames: ['status'],
      registers,
    });
    for (const [status, count] of Object.entries(unfinished)) runs.set({ status }, count);
    new Gauge({ name: 'sheaf_reviews_pending', help: "The workspace's review backlog.", registers }).set(
      reviews.pending,
    );
    return Registry.merge([this.registry, own]).metrics();
  }
}
