import type { Command } from 'commander';
import { withSession } from '../session.js';
import { note, print, printJson } from '../terminal/output.js';

interface Options {
  updateStores?: boolean;
  json?: boolean;
}

export function register(program: Command): void {
  program
    .command('apply')
    .description('save workflow files and make them the active versions: all of them, or none')
    .argument('<flows...>', 'workflow files')
    .option('--update-stores', 'also change the stores that differ from their declarations')
    .option('--json', 'print {workflow, version, changed, stores} for each, one a line')
    .action(apply);
}

async function apply(paths: string[], { updateStores, json }: Options, command: Command): Promise<void> {
  const { readWorkflowFiles, saveFiles, withoutTests } = await import('../workflow-files.js');
  const sources = readWorkflowFiles(withoutTests(paths));
  const options = { activate: true, createStores: true, updateStores };
  for (const saved of await withSession(command, { createsData: true }, (session) =>
    saveFiles(session, sources, options),
  )) {
    const { workflow, version, changed } = saved;
    const stores = saved.stores.map(({ store, action, parts }) => ({ store, action, parts }));
    if (json) await printJson({ workflow: workflow.slug, version, changed, stores });
    else await print(`${workflow.slug}: version ${version} is active${changed ? '' : ' (unchanged)'}.`);
    if (workflow.paused) note(`${workflow.slug} is paused, and starts no runs until it is resumed.`);
  }
}
