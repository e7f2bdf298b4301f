import type { Command } from 'commander';
import { MB } from '../../core/limits.js';
import { EXIT } from '../exit.js';
import { settingsOf, withSession } from '../session.js';
import { counted } from '../terminal/layout.js';
import { note, print } from '../terminal/output.js';

export function register(program: Command): void {
  program
    .command('backup')
    .description('write all data to one file, also while a server is running')
    .argument('<file>', 'the file to make')
    .action(async (file: string, _options, command: Command) => {
      const settings = settingsOf(command);
      const { backup } = await import('../../app/backup/backup.js');
      const { files, missingFiles, bytes } = await withSession(command, {}, ({ app }) => backup(app, file));
      await print(
        `Backed up to ${file}: ${(bytes / MB).toFixed(1)} MB, with ${counted(files, 'stored file')}.`,
      );
      const key = settings.secretKey ? 'SHEAF_SECRET_KEY' : `secret.key in ${settings.dataDir}`;
      await print(
        `The backup omits the secret key. Keep ${key} safe and apart from it: a restore needs both.`,
      );
      if (missingFiles.length === 0) return;
      note(`These files were missing from storage, so the backup lacks them: ${missingFiles.join(', ')}`);
      process.exitCode = EXIT.failed;
    });
}
