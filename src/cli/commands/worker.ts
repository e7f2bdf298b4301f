import type { Command } from 'commander';
import { usageError } from '../exit.js';
import { watchForInterrupt } from '../interrupt.js';
import { settingsOf } from '../session.js';

export function register(program: Command): void {
  program
    .command('worker')
    .description('advance the runs of a cluster, without serving the API')
    .action(async (_options, command: Command) => {
      const settings = settingsOf(command);
      if (!settings.databaseUrl) {
        throw usageError(
          'A worker joins a cluster: set SHEAF_DATABASE_URL. On one machine, sheaf serve does the work itself.',
        );
      }
      const interrupted = watchForInterrupt();
      const { workUntil } = await import('../../app/worker.js');
      await workUntil(interrupted, settings);
    });
}
