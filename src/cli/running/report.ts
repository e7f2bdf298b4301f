import { hasEnded, type RunRecord, type RunSummary } from '../../api/runs.js';
import type { SheafError } from '../../core/errors.js';
import { EXIT } from '../exit.js';
import type { Session } from '../session.js';
import { counted, indented, oneLine } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';
import { errorLine, resultLines, stepLines } from './describe.js';
import { type Family, type Member, membersOf } from './family.js';

type Outcome = 'completed' | 'failed' | 'waiting';

const MARKS: Record<Outcome, string> = { completed: '✓', failed: '✗', waiting: '…' };
const IDS_SHOWN = 3;

function outcomeOf(run: Pick<RunSummary, 'status'>): Outcome {
  if (!hasEnded(run)) return 'waiting';
  return run.status === 'completed' ? 'completed' : 'failed';
}

/** A child answers to its parent, and a failure that was retried to its retry. The rest speak for themselves. */
function decisive(members: Member[], runId: string): Member[] {
  const retried = new Set(members.map((run) => run.retry_of));
  return members.filter((run) => (run.id === runId || run.parent_id === null) && !retried.has(run.id));
}

/** Prints runs as they come to rest, and keeps the count that decides the exit code. */
export class Report {
  private readonly tally: Record<Outcome, number> = { completed: 0, failed: 0, waiting: 0 };
  private readonly unfinished: string[] = [];
  private sawDryRun = false;

  constructor(
    private readonly session: Session,
    private readonly form: { json?: boolean | undefined; steps?: boolean | undefined },
  ) {}

  async run(family: Family, label?: string): Promise<void> {
    const { app, workspaceId } = this.session;
    const members = await membersOf(app, family);
    const record = await app.history.record(workspaceId, family.runId);
    const outcomes = decisive(members, record.id).map(outcomeOf);
    const open = members.find((run) => run.finished_at === null);
    const outcome = outcomes.includes('failed') ? 'failed' : open ? 'waiting' : 'completed';
    this.tally[outcome]++;
    if (open) this.unfinished.push(open.id);
    this.sawDryRun ||= record.dryRun;

    const related = await this.relatedLines(
      members.filter((run) => run.id !== record.id && run.parent_id === null),
    );
    if (this.form.json) {
      await printJson(record);
      for (const line of related) note(line);
    } else {
      await print([...this.readable(record, outcome, label), ...indented(related), '']);
    }
  }

  /** A file that got no run still gets its line, in the shape of a run record. */
  async refusal(
    file: string,
    { code, message }: SheafError,
    run: Pick<RunRecord, 'workflow' | 'version' | 'dryRun'>,
  ) {
    this.tally.failed++;
    const error = { node: null, code, message };
    if (!this.form.json) await print([`${MARKS.failed} ${oneLine(file, 200)}  failed`, `  ${message}`, '']);
    else
      await printJson({
        id: null,
        ...run,
        status: 'failed',
        file,
        document: null,
        output: null,
        error,
        steps: [],
      });
  }

  /** Says how things stand and how to go on, and gives the exit code. */
  close({ interrupted, notStarted }: { interrupted: boolean; notStarted: number }): number {
    const { failed, waiting } = this.tally;
    const counts = Object.entries({ ...this.tally, 'not started': notStarted }).filter(
      ([, count]) => count > 0,
    );
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    if (interrupted) note('Interrupted. Nothing that was done is lost.');
    if (total > 1)
      note(`${counted(total, 'run')}: ${counts.map(([name, count]) => `${count} ${name}`).join(', ')}.`);
    if (this.sawDryRun) note('This was a dry run: writes were not saved, and nothing was sent.');
    if (this.unfinished.length > 0) {
      const ids = this.unfinished.length <= IDS_SHOWN ? ` ${this.unfinished.join(' ')}` : '';
      note(`What is unfinished goes on under "sheaf serve", or with: sheaf runs resume${ids}`);
    }
    if (interrupted) return EXIT.interrupted;
    if (failed > 0) return EXIT.failed;
    return waiting > 0 ? EXIT.waiting : EXIT.done;
  }

  private readable(run: RunRecord, outcome: Outcome, label = run.document?.name ?? run.workflow): string[] {
    const heading = `${MARKS[outcome]} ${oneLine(label, 200)}  ${run.status}  (run ${run.id})`;
    const result = indented(resultLines(run));
    if (!this.form.steps) return [heading, ...result];
    return [heading, ...indented(stepLines(run.steps)), ...(result.length > 0 ? ['', ...result] : [])];
  }

  private async relatedLines(runs: Member[]): Promise<string[]> {
    const lines: string[] = [];
    for (const { id } of runs) {
      const run = await this.session.app.history.summary(this.session.workspaceId, id);
      const relation = run.retryOf ? 'retry' : run.workflow;
      lines.push(`→ ${relation}  ${run.status}  (run ${id})`, ...indented(errorLine(run)));
    }
    return lines;
  }
}
