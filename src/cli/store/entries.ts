import { StoreEditor } from '../../app/store-editing.js';
import { commandLine } from '../../audit/audit.js';
import { isoTime } from '../../core/clock.js';
import { checkedEntryId, checkedKey, checkedObject } from '../../stores/checks.js';
import { type Entry, masked } from '../../stores/entry.js';
import { browseEntries, browseRows } from '../../stores/listing.js';
import { type RowMode, saveRow } from '../../stores/rows.js';
import { entryById, latestEntry } from '../../stores/series.js';
import type { StoreReader } from '../../stores/store.js';
import { jsonArgument } from '../arguments.js';
import { EXIT, usageError } from '../exit.js';
import { type Fetch, type Listing, printList } from '../pages.js';
import type { Session } from '../session.js';
import { counted, recordTable, shortTime } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';

interface Options {
  entryId?: string;
  json?: boolean;
}

type GetOptions = Options &
  Listing<unknown>['options'] & { keyPrefix?: string; search?: string; rows?: boolean };

export function toRecord(entry: Entry) {
  return { ...entry, writtenAt: isoTime(entry.writtenAt) };
}

export function entryLines(entries: ReturnType<typeof toRecord>[]): string[] {
  return recordTable(
    entries.map(({ key, entryId, writtenAt, value }) => ({
      key,
      entryId,
      'written (UTC)': shortTime(writtenAt),
      ...value,
    })),
  );
}

function finder(
  reader: StoreReader,
  key: string | undefined,
  { entryId, keyPrefix, search, rows }: GetOptions,
): Fetch<Entry> {
  if (entryId === undefined)
    return (page) => (rows ? browseRows : browseEntries)(reader, { ...page, key, keyPrefix, search });
  if (key === undefined) throw usageError('--entry-id needs a key, since each key has entry IDs of its own.');
  return async () => {
    const entry = await entryById(reader, key, checkedEntryId(entryId));
    return { items: entry ? [masked(reader, entry)] : [], next: null };
  };
}

export async function get(
  { app, workspaceId }: Session,
  reference: string,
  key: string | undefined,
  options: GetOptions,
) {
  const find = finder(app.stores.reader(await app.stores.get(workspaceId, reference)), key, options);
  const count = await printList({
    async fetch(page) {
      const { items, next } = await find(page);
      return { items: items.map(toRecord), next };
    },
    options,
    lines: entryLines,
    none: key === undefined ? 'No entries were found.' : `No entry was found under the key "${key}".`,
  });
  if (count === 0 && key !== undefined) process.exitCode = EXIT.failed;
}

export async function set(
  session: Session,
  reference: string,
  key: string,
  text: string,
  options: Options & { mode?: RowMode },
) {
  const { app, workspaceId } = session;
  const { mode, entryId, json } = options;
  const store = await app.stores.get(workspaceId, reference);
  const editor = new StoreEditor(app, commandLine(workspaceId), store);
  const value = checkedObject(jsonArgument(text, 'The value'), store);
  const writeRow = (mode: RowMode) =>
    app.stores.write(store, async (writer) => {
      const { created } = await saveRow(writer, { key: checkedKey(key), data: value, mode, runId: null });
      if (created || mode !== 'insert') await editor.note(writer.db, 'saveRow', { key });
      else writer.db.afterCommit(() => note('The key has a row already, which is kept.'));
      return masked(writer, (await latestEntry(writer, key)) as Entry);
    });
  const entry = toRecord(
    await (mode ? writeRow(mode) : editor.setEntry({ key, entryId, value, ifExists: 'replace' })),
  );
  await (json ? printJson(entry) : print(entryLines([entry])));
}

export async function remove(
  { app, workspaceId }: Session,
  reference: string,
  key: string,
  options: Options,
) {
  const editor = new StoreEditor(app, commandLine(workspaceId), await app.stores.get(workspaceId, reference));
  const deleted = await editor.deleteEntries({ key, entryId: options.entryId });
  await (options.json ? printJson({ deleted }) : print(`Deleted ${counted(deleted, 'entry', 'entries')}.`));
}
