import { createInterface } from 'node:readline/promises';
import { StoreEditor } from '../../app/store-editing.js';
import { commandLine } from '../../audit/audit.js';
import { isoTime } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import { isObject, type JsonObject } from '../../core/json.js';
import { propertiesOf, type Retention } from '../../definition/store-declaration.js';
import type { StoreDefinition } from '../../stores/definition.js';
import { browseEntries, storeSize } from '../../stores/listing.js';
import type { Store } from '../../stores/store.js';
import { jsonArgument } from '../arguments.js';
import { usageError } from '../exit.js';
import type { Session } from '../session.js';
import { counted, indented, oneLine, table } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';
import { entryLines, toRecord } from './entries.js';

interface Options {
  json?: boolean;
  yes?: boolean;
}

interface Changes extends Options {
  name?: string;
  schema?: string;
  description?: string;
  maxEntriesPerKey?: number | 'none';
  maxAgeDays?: number | 'none';
}

const NEWEST_SHOWN = 10;
const RETENTION_RULES = ['maxEntriesPerKey', 'maxAgeDays'] as const;

async function summaryOf({ app }: Session, store: Store) {
  const { id, slug, name, description, schema, retention } = store;
  const size = await storeSize(app.stores.reader(store));
  return { id, slug, name, description, schema, retention, ...size, createdAt: isoTime(store.createdAt) };
}

export async function list(session: Session, { json }: Options): Promise<void> {
  const stores = await session.app.stores.list(session.workspaceId);
  if (stores.length === 0) return note('There are no stores yet.');
  const summaries = await Promise.all(stores.map((store) => summaryOf(session, store)));
  const rows = summaries.map(({ slug, keys, entries, description }) => [
    slug,
    keys,
    entries,
    description ?? '',
  ]);
  await (json ? printJson(...summaries) : print(table(['Store', 'Keys', 'Entries', 'Description'], rows)));
}

export async function show(session: Session, reference: string, { json }: Options): Promise<void> {
  const store = await session.app.stores.get(session.workspaceId, reference);
  const summary = await summaryOf(session, store);
  if (json) {
    await printJson(summary);
    return;
  }
  const facts = [
    ['Store', store.name === store.slug ? store.name : `${store.name} (${store.slug})`],
    ...(store.description ? [['About', store.description]] : []),
    ['Holds', `${counted(summary.entries, 'entry', 'entries')} under ${counted(summary.keys, 'key')}`],
    ['Keeps', describeRetention(store.retention)],
  ];
  const { items } = await browseEntries(session.app.stores.reader(store), { limit: NEWEST_SHOWN });
  const newest = items.length > 0 ? ['', 'Newest entries', ...indented(entryLines(items.map(toRecord)))] : [];
  await print([...table([], facts, 200), '', 'Fields', ...indented(fieldLines(store)), ...newest]);
}

function describeRetention({ maxEntriesPerKey, maxAgeDays }: Retention): string {
  const entries = maxEntriesPerKey ? `the newest ${maxEntriesPerKey} of each key` : 'every entry';
  return maxAgeDays ? `${entries}, for ${counted(maxAgeDays, 'day')}` : entries;
}

function fieldLines({ schema, rules }: Store): string[] {
  const required = [schema.required].flat();
  const rows = Object.entries(propertiesOf(schema)).map(([name, property]) => {
    const { type = 'any', format, description } = isObject(property) ? property : ({} as JsonObject);
    const marks = [
      format,
      required.includes(name) && 'required',
      rules.sensitive.includes(name) && 'sensitive',
    ];
    return [name, [[type].flat().join(' or '), ...marks.filter(Boolean)].join(', '), description ?? ''];
  });
  return rows.length > 0 ? table([], rows) : ['none declared'];
}

/** Only what the options name. The store's own checks judge the schema. */
function changesFrom(options: Changes, before: Retention): Partial<StoreDefinition> {
  const { name, description, schema } = options;
  const retention = { ...before };
  for (const rule of RETENTION_RULES) {
    const limit = options[rule];
    if (limit === 'none') delete retention[rule];
    else if (limit !== undefined) retention[rule] = limit;
  }
  return {
    retention,
    ...(name !== undefined && { name }),
    ...(description !== undefined && { description }),
    ...(schema !== undefined && { schema: jsonArgument(schema, '--schema') as JsonObject }),
  };
}

function isTighter(next: Retention, before: Retention): boolean {
  return RETENTION_RULES.some((rule) => (next[rule] ?? Infinity) < (before[rule] ?? Infinity));
}

async function refuseTakenName({ app, workspaceId }: Session, name: string | undefined, own?: Store) {
  const others = (await app.stores.list(workspaceId)).filter(({ id }) => id !== own?.id);
  if (!others.some((store) => store.name === name?.trim())) return;
  throw new SheafError('store_exists', `There is already a store "${name}". Choose another name.`);
}

export async function create(session: Session, name: string, options: Changes): Promise<void> {
  const { app, workspaceId } = session;
  await refuseTakenName(session, name);
  const definition = { ...changesFrom(options, {}), name } as StoreDefinition;
  const store = await StoreEditor.create(app, commandLine(workspaceId), definition);
  await (options.json
    ? printJson(await summaryOf(session, store))
    : print(`Created the store "${store.slug}".`));
}

export async function update(session: Session, reference: string, options: Changes): Promise<void> {
  const { app, workspaceId } = session;
  if (Object.keys(options).every((option) => option === 'json' || option === 'yes')) {
    throw usageError(
      'Say what to change: --name, --description, --schema, --max-entries-per-key or --max-age-days.',
    );
  }
  const before = await app.stores.get(workspaceId, reference);
  await refuseTakenName(session, options.name, before);
  const changes = changesFrom(options, before.retention);
  const { retention = {} } = changes;
  if (!options.yes && isTighter(retention, before.retention)) {
    await confirm(
      `"${before.name}" will keep ${describeRetention(retention)}. The rest is deleted for good.`,
    );
  }
  const store = await new StoreEditor(app, commandLine(workspaceId), before).update(changes);
  await (options.json
    ? printJson(await summaryOf(session, store))
    : print(`Updated the store "${store.slug}".`));
}

export async function clear({ app, workspaceId }: Session, reference: string, { yes, json }: Options) {
  const store = await app.stores.get(workspaceId, reference);
  if (!yes) await confirm(`This deletes every entry of "${store.name}" for good.`);
  const deleted = await new StoreEditor(app, commandLine(workspaceId), store).clear();
  await (json ? printJson({ deleted }) : print(`Deleted ${counted(deleted, 'entry', 'entries')}.`));
}

export async function drop({ app, workspaceId }: Session, reference: string, { yes, json }: Options) {
  const store = await app.stores.get(workspaceId, reference);
  if (!yes)
    await confirm(
      `This deletes "${store.name}" and its entries for good. Workflows that use it become invalid.`,
    );
  await new StoreEditor(app, commandLine(workspaceId), store).remove();
  await (json ? printJson({ id: store.id, slug: store.slug }) : print(`Deleted the store "${store.slug}".`));
}

async function confirm(warning: string): Promise<void> {
  if (!process.stdin.isTTY) throw usageError(`${warning} Add --yes to go ahead.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  process.stderr.write(`${oneLine(warning, 400)} Go ahead? [y/N] `);
  const { value: answer = '' } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new SheafError('declined', 'Nothing was deleted.');
}
