import { type Command, Option } from 'commander';
import { knownLocale, positiveInteger } from '../arguments.js';
import { lazy } from '../lazy.js';

const definitions = () => import('../store/definitions.js');
const entries = () => import('../store/entries.js');
const transfer = () => import('../store/transfer.js');

const ROW_MODES = ['merge', 'replace', 'insert'];

export function register(program: Command): void {
  const store = program.command('store').description('manage stores and their entries');
  registerDefinitions(store);
  registerEntries(store);
  registerTransfer(store);
  for (const command of store.commands) command.option('--json', 'print JSON, one object a line');
}

function registerDefinitions(store: Command): void {
  const limit = (text: string) => (text === 'none' ? 'none' : positiveInteger(text));
  const describing = (command: Command) =>
    command
      .option('--description <text>', 'what it is for')
      .option(
        '--max-entries-per-key <n>',
        'keep only the newest entries of each key, or none for no limit',
        limit,
      )
      .option('--max-age-days <n>', 'keep entries only this long, or none for no limit', limit);
  const schema = ['--schema <json>', 'the JSON Schema of a value: JSON, or @FILE'] as const;

  store.command('list', { isDefault: true }).description('list the stores').action(lazy(definitions, 'list'));
  describing(store.command('create <name>').requiredOption(...schema))
    .description('create a store')
    .action(lazy(definitions, 'create', { createsData: true }));
  store
    .command('show <store>')
    .description("show a store's fields, size and newest entries")
    .action(lazy(definitions, 'show'));
  describing(
    store
      .command('update <store>')
      .option(...schema)
      .option('--name <name>', 'a new name; the slug stays')
      .option('-y, --yes', 'do not ask before tightening retention'),
  )
    .description("change a store's name, schema or retention")
    .action(lazy(definitions, 'update'));
  store
    .command('clear <store>')
    .description('delete all the entries of a store')
    .option('-y, --yes', 'do not ask')
    .action(lazy(definitions, 'clear'));
  store
    .command('drop <store>')
    .description('delete a store with its entries')
    .option('-y, --yes', 'do not ask')
    .action(lazy(definitions, 'drop'));
}

function registerEntries(store: Command): void {
  store
    .command('get <store> [key]')
    .description("list a key's entries, or the whole store's, newest first")
    .option('--entry-id <id>', 'only this entry of the key')
    .option('--key-prefix <text>', 'only keys that start with this')
    .option('--search <text>', 'only entries that have this in their key or value')
    .option('--rows', "only each key's newest entry, by key")
    .option('--limit <n>', 'how many at most', positiveInteger, 20)
    .option('--all', 'no limit')
    .action(lazy(entries, 'get'));
  store
    .command('set <store> <key> <value>')
    .description('write a value: a JSON object, or @FILE')
    .addOption(
      new Option('--entry-id <id>', 'replace the entry with this ID, or create it').conflicts('mode'),
    )
    .addOption(
      new Option('--mode <mode>', "write the key's row in place of adding an entry").choices([
        ...ROW_MODES,
        'increment',
      ]),
    )
    .action(lazy(entries, 'set'));
  store
    .command('delete <store> <key>')
    .description("delete a key's entries")
    .option('--entry-id <id>', 'only this entry')
    .action(lazy(entries, 'remove'));
}

function registerTransfer(store: Command): void {
  store
    .command('import <store> <file>')
    .description('import CSV, XLSX or JSON Lines: every line, or none')
    .addOption(
      new Option('--mode <mode>', "add entries, or write each key's row")
        .choices(['append', ...ROW_MODES])
        .default('append'),
    )
    .option('--key-column <name>', 'the column that holds the key (default: key)')
    .option('--locale <locale>', 'settles numbers and dates that the file leaves open', knownLocale)
    .option('--sheet <name>', 'the worksheet to read')
    .option('--dry-run', 'check the file, and save nothing')
    .action(lazy(transfer, 'importFile'));
  store
    .command('export <store> [file]')
    .description('export entries, oldest first, to a file or to standard output')
    .addOption(
      new Option('--format <format>', "(default: by the file's name, else csv)").choices([
        'csv',
        'xlsx',
        'jsonl',
      ]),
    )
    .option('--rows', "only each key's newest entry, by key")
    .option('--key <key>', 'only this key')
    .option('--key-prefix <text>', 'only keys that start with this')
    .action(lazy(transfer, 'exportFile'));
}
