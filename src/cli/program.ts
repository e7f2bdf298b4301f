import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import * as apply from './commands/apply.js';
import * as backup from './commands/backup.js';
import * as connections from './commands/connections.js';
import * as exportFile from './commands/export.js';
import * as extract from './commands/extract.js';
import * as init from './commands/init.js';
import * as keys from './commands/keys.js';
import * as parse from './commands/parse.js';
import * as restore from './commands/restore.js';
import * as run from './commands/run.js';
import * as runs from './commands/runs.js';
import * as schema from './commands/schema.js';
import * as serve from './commands/serve.js';
import * as store from './commands/store.js';
import * as test from './commands/test.js';
import * as users from './commands/users.js';
import * as validate from './commands/validate.js';
import * as worker from './commands/worker.js';

/** In the order of the help. Each imports the heavy parts inside its actions, so that start-up stays quick. */
const COMMANDS = [
  init,
  run,
  validate,
  test,
  apply,
  exportFile,
  extract,
  parse,
  runs,
  store,
  connections,
  serve,
  worker,
  keys,
  users,
  backup,
  restore,
  schema,
];

const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));

export const program = new Command('sheaf')
  .description('Turns business documents into checked records.')
  .version(version)
  .option('--data <dir>', 'the data folder', '.sheaf')
  .option('--workspace <slug>', 'the workspace to act in', 'default')
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError('Add --help to see how the command is used.')
  .exitOverride();

for (const command of COMMANDS) command.register(program);
