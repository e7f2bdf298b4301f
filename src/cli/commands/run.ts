import type { Command } from 'commander';
import { jsonArgument, positiveInteger } from '../arguments.js';
import { watchForInterrupt } from '../interrupt.js';
import { withSession } from '../session.js';

interface Options {
  input?: string;
  trigger?: string;
  dryRun?: boolean;
  mocks?: boolean;
  parallel?: number;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('run')
    .description('run a workflow file once for each document, or once with none')
    .argument('<flow>', 'a workflow file, YAML or JSON')
    .argument('[files...]', 'documents, or folders of them')
    .option('--input <json>', "the trigger's payload: JSON, or @FILE")
    .option('--trigger <node>', 'the trigger to start from (default: the first)')
    .option('--dry-run', 'show writes and outside calls without making them')
    .option('--mocks', 'give the mock of each node that has one, in place of running it')
    .option(
      '--parallel <n>',
      'documents at once (default: 1 if a store is used, else one per core)',
      positiveInteger,
    )
    .option('--json', "print one run record a line, in the files' order")
    .action(run);
}

async function run(flow: string, paths: string[], options: Options, command: Command): Promise<void> {
  const { readWorkflowFiles, saveFiles } = await import('../workflow-files.js');
  const { findFiles } = await import('../running/files.js');
  const { runFiles } = await import('../running/run-files.js');
  const { trigger, dryRun, mocks, parallel, json } = options;
  const sources = readWorkflowFiles([flow]);
  const input = { payload: jsonArgument(options.input ?? '{}', '--input') };
  const files = findFiles(paths);
  const signal = watchForInterrupt();

  await withSession(command, { advances: 'own', createsData: true }, async (session) => {
    for (const { workflow, version } of await saveFiles(session, sources, { createStores: !dryRun })) {
      const request = { workflow, version, trigger, input, dryRun, mocks };
      process.exitCode = await runFiles(session, { request, files, parallel, json, signal });
    }
  });
}
