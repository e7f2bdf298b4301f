import type { Command } from 'commander';
import { positiveInteger } from '../arguments.js';
import { saveOutput } from '../save-output.js';
import { withSession } from '../session.js';
import { note } from '../terminal/output.js';

interface Options {
  at?: number;
  output?: string;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('export')
    .description('print a saved workflow as a file')
    .argument('<name>', "the workflow's name or slug")
    .option('--at <version>', 'the version to export (default: the latest)', positiveInteger)
    .option('-o, --output <file>', 'write to this file')
    .option('--json', 'JSON in place of YAML')
    .action(exportFile);
}

async function exportFile(name: string, { at, output, json }: Options, command: Command): Promise<void> {
  const { writeSource } = await import('../../definition/source.js');
  const { getWorkflow } = await import('../../workflows/workflow-rows.js');
  await withSession(command, {}, async ({ app, workspaceId }) => {
    const workflow = await getWorkflow(app.db.read, workspaceId, name);
    const file = await app.workflows.export(app.db.read, workflow, at);
    await saveOutput(
      [Buffer.from(writeSource(file, json || output?.endsWith('.json') ? 'json' : 'yaml'))],
      output,
    );
    const { latest_version: latest, active_version: active } = workflow;
    if (at === undefined && active !== null && active !== latest) {
      note(`This is version ${latest}, the latest. For the active one, add --at ${active}.`);
    }
  });
}
