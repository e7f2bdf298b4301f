import type { Command } from 'commander';
import { NO_RESOURCES, type Resources } from '../../definition/resources.js';
import { EXIT } from '../exit.js';
import { hasData, settingsOf, withSession } from '../session.js';
import { print, printJson } from '../terminal/output.js';

export function register(program: Command): void {
  program
    .command('validate')
    .description('check workflow files, and change nothing')
    .argument('<flows...>', 'workflow files')
    .option('--json', 'print {file, valid, problems} for each, one a line')
    .action(validate);
}

async function validate(paths: string[], options: { json?: boolean }, command: Command): Promise<void> {
  const { checkFiles, problemLines, readWorkflowFiles, withoutTests } = await import('../workflow-files.js');
  for (const file of checkFiles(readWorkflowFiles(withoutTests(paths)), await existingResources(command))) {
    const valid = file.problems.length === 0;
    if (!valid) process.exitCode = EXIT.usage;
    if (options.json) await printJson({ file: file.path, valid, problems: file.problems });
    else await print(valid ? `${file.path} is valid.` : problemLines(file));
  }
}

async function existingResources(command: Command): Promise<Resources> {
  if (!hasData(settingsOf(command))) return NO_RESOURCES;
  return withSession(command, {}, ({ app, workspaceId }) =>
    app.workflows.resources(app.db.read, workspaceId),
  );
}
