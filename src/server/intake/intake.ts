import type { App } from '../../app/app.js';
import { Alarm } from '../../core/alarm.js';
import { SECOND } from '../../core/clock.js';
import { faultFields } from './faults.js';
import { Mailboxes } from './mailboxes.js';
import { Scheduler } from './scheduler.js';
import { TriggerIndex } from './triggers.js';

export interface IntakeOptions {
  host: string;
  /** No listener unless given. With 0 the system picks a port. */
  smtpPort?: number | undefined;
}

export interface RunningIntake {
  stop(): Promise<void>;
  smtpPort?: number | undefined;
}

/** Starts the triggers that need no request: schedules, IMAP mailboxes and the SMTP listener. */
export async function startIntake(app: App, options: IntakeOptions): Promise<RunningIntake> {
  const index = new TriggerIndex();
  const smtp = await listenForMail(app, index, options);
  const scheduler = new Scheduler(app, index);
  const mailboxes = new Mailboxes(app);

  // The database is asked each second, since other processes change workflows too. Ticks fall on whole seconds.
  const watch = new Alarm(app.clock, async () => {
    const started = app.clock.now();
    try {
      const active = await index.all(app.db.read);
      await scheduler.look(active);
      await mailboxes.look(active);
    } catch (error) {
      app.log.warn(faultFields(error), 'Looking for due triggers failed, and will be tried again');
    }
    return started - (started % SECOND) + SECOND;
  });
  watch.ringBy(app.clock.now());

  return {
    smtpPort: smtp?.port,
    async stop() {
      await Promise.all([smtp?.listener.stop(), watch.stop().then(() => mailboxes.stop())]);
    },
  };
}

async function listenForMail(app: App, index: TriggerIndex, { host, smtpPort }: IntakeOptions) {
  if (smtpPort === undefined) return undefined;
  const { SmtpListener } = await import('./smtp.js');
  const listener = new SmtpListener(app, index);
  return { listener, port: await listener.listen(host, smtpPort) };
}
