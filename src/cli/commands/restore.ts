import type { Command } from 'commander';
import { settingsOf } from '../session.js';
import { counted } from '../terminal/layout.js';
import { print } from '../terminal/output.js';

export function register(program: Command): void {
  program
    .command('restore')
    .description('load a backup into a new data folder, or into an empty PostgreSQL database')
    .argument('<file>', 'a file that sheaf backup made')
    .action(async (file: string, _options, command: Command) => {
      const { restore } = await import('../../app/backup/restore.js');
      const { files } = await restore(settingsOf(command), file);
      await print(
        `Restored ${file}, with ${counted(files, 'stored file')}. Unfinished runs go on when a server starts.`,
      );
    });
}
