import { type Command, Option } from 'commander';
import { itemPosition, positiveInteger } from '../arguments.js';
import { lazy } from '../lazy.js';

const reading = () => import('../runs/reading.js');
const steering = () => import('../runs/steering.js');

export function register(program: Command): void {
  const runs = program.command('runs').description('look at runs, and cancel, retry or resume them');
  runs
    .command('list', { isDefault: true })
    .description('list runs, newest first')
    .option('--workflow <name>', 'only those of this workflow')
    .option('--status <status>', 'queued, running, waiting, completed, failed or cancelled')
    .option('--from <time>', 'started at or after this UTC date or time')
    .option('--to <time>', 'started at or before this UTC date or time')
    .option('--search <text>', "found in the run's id, document name, output or error")
    .option('--limit <n>', 'how many at most', positiveInteger, 20)
    .option('--all', 'no limit')
    .option('--json', 'print one summary a line')
    .action(lazy(reading, 'list'));
  runs
    .command('show <id>')
    .description('show a run and its steps')
    .option('--items', "list the steps of its loops' items instead")
    .addOption(
      new Option('--item <position>', 'only those of one item, from 0; 2.5 is item 5 inside item 2')
        .argParser(itemPosition)
        .implies({ items: true }),
    )
    .option('--node <name>', "show this node's step at more length, or a body node's item steps")
    .option('--limit <n>', 'how many item steps at most', positiveInteger, 100)
    .option('--all', 'no limit')
    .option('--json', 'print the whole record, or one step a line')
    .action(lazy(reading, 'show'));
  runs
    .command('download <id>')
    .description('save the files that a run made')
    .option('-o, --output <folder>', 'where to save them; - sends a single file to standard output', '.')
    .option('--json', 'print {id, fileName, mediaType, size, path} for each, one a line')
    .action(lazy(reading, 'download'));
  runs
    .command('save-test <id>')
    .description('turn a finished run into a case for sheaf test')
    .option('-o, --output <file>', 'write it here instead of to standard output')
    .option('--workflow-file <path>', "the workflow's file, relative to the test (default: SLUG.yaml)")
    .action(lazy(() => import('../runs/save-test.js'), 'saveTest'));
  runs
    .command('cancel <ids...>')
    .description('cancel runs, with their waits and children')
    .option('--json', 'print each run record')
    .action(lazy(steering, 'cancel', { advances: 'own' }));
  runs
    .command('retry <id>')
    .description('run a finished run again, reusing the steps before the one that failed')
    .option('--from <node>', 'start at this node instead')
    .option('--input <json>', 'corrected input for that node: JSON, or @FILE')
    .option('--at <version>', "the workflow's version to use (default: the run's own)", positiveInteger)
    .option('--json', "print the new run's record")
    .action(lazy(steering, 'retry', { advances: 'own' }));
  runs
    .command('resume [ids...]')
    .description('take up waiting or interrupted runs with no server (default: all of them)')
    .option('--json', 'print one run record a line')
    .action(lazy(steering, 'resume', { advances: 'own' }));
}
