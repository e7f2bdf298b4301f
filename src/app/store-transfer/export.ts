import { isoTime } from '../../core/clock.js';
import type { Cell } from '../../documents/model.js';
import { csvLine } from '../../documents/tabular/csv.js';
import { streamWorkbook } from '../../documents/tabular/workbook.js';
import type { Services } from '../../engine/services.js';
import type { Entry } from '../../stores/entry.js';
import { browseEntries, browseRows } from '../../stores/listing.js';
import type { Store } from '../../stores/store.js';
import { TableLayout } from './table-layout.js';

export interface ExportOptions {
  format: 'csv' | 'xlsx' | 'jsonl';
  /** Only each key's newest entry, by key. Otherwise every entry, oldest first. */
  rows?: boolean | undefined;
  key?: string | undefined;
  keyPrefix?: string | undefined;
}

type Parts = Pick<Services, 'stores'>;
type Pages = () => AsyncIterable<Entry[]>;

/** Small enough that a page of the largest values still fits in memory. */
const PAGE_SIZE = 250;

/** A file that imports to the same entries, apart from sensitive fields, which are masked. */
export function exportEntries(app: Parts, store: Store, options: ExportOptions): AsyncIterable<Uint8Array> {
  const pages = () => pagesOf(app, store, options);
  if (options.format === 'jsonl') return jsonLines(pages);
  if (options.format === 'csv') return csv(store, pages);
  return streamWorkbook([{ name: 'Entries', batches: sheetRows(store, pages) }]);
}

async function* pagesOf(app: Parts, store: Store, { rows, key, keyPrefix }: ExportOptions) {
  const reader = app.stores.reader(store);
  let cursor: string | undefined;
  do {
    const filter = { key, keyPrefix, cursor, limit: PAGE_SIZE, order: 'asc' } as const;
    const page = await (rows ? browseRows(reader, filter) : browseEntries(reader, filter));
    yield page.items;
    cursor = page.next ?? undefined;
    // SQLite answers at once, so without this a long export would keep a server from everything else.
    await new Promise(setImmediate);
  } while (cursor !== undefined);
}

async function* jsonLines(pages: Pages) {
  const line = ({ key, entryId, value, writtenAt }: Entry) =>
    `${JSON.stringify({ key, entryId, value, writtenAt: isoTime(writtenAt) })}\n`;
  for await (const page of pages()) yield Buffer.from(page.map(line).join(''));
}

/** Reads the store twice, since the header must come first and any entry may bring a field of its own. */
async function* csv(store: Store, pages: Pages) {
  const layout = new TableLayout(store, 'csv');
  let isAscii = true;
  for await (const page of pages()) {
    for (const entry of page) layout.allowFor(entry);
    isAscii &&= !/\P{ASCII}/u.test(JSON.stringify([page, layout.header]));
  }
  // Excel garbles UTF-8 that has no byte order mark, and some programs trip over one.
  yield Buffer.from((isAscii ? '' : '\ufeff') + csvLine(layout.header));
  for await (const page of pages())
    yield Buffer.from(page.map((entry) => csvLine(layout.row(entry))).join(''));
}

async function* sheetRows(store: Store, pages: Pages): AsyncIterable<Cell[][]> {
  const layout = new TableLayout(store, 'xlsx');
  for await (const page of pages()) for (const entry of page) layout.allowFor(entry);
  yield [layout.header];
  for await (const page of pages()) yield page.map((entry) => layout.row(entry));
}
