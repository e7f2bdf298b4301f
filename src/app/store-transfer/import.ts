import { readFile, stat } from 'node:fs/promises';
import { audit } from '../../audit/audit.js';
import { isoTime, MINUTE } from '../../core/clock.js';
import { SheafError } from '../../core/errors.js';
import { conventionsOf } from '../../core/locale.js';
import { detectType } from '../../documents/detect.js';
import { checkFileSize } from '../../documents/errors.js';
import { decodeStart, decodeText } from '../../documents/text.js';
import type { Services } from '../../engine/services.js';
import { checkedValue } from '../../stores/checks.js';
import { saveRow } from '../../stores/rows.js';
import { type Store, type StoreWriter, visibleSince } from '../../stores/store.js';
import { setEntry } from '../../stores/writes.js';
import { ImportError, MOST_FAULTS, refusedImport } from './faults.js';
import { badValue, type ImportOptions, type Incoming, type Lines } from './incoming.js';
import { readJson, STARTS_AS_JSON } from './read-json.js';
import { readTable } from './read-table.js';
import { chooseSheet } from './sheets.js';

export interface ImportResult {
  imported: number;
  /** Lines whose key exists, with `insert`, and lines written longer ago than the store keeps entries. */
  skipped: number;
}

type Parts = Pick<Services, 'stores' | 'reader'>;

/** How far the clock of the machine that made an export may be ahead of ours. */
const CLOCK_SKEW_MS = 5 * MINUTE;

/** Thrown to undo a dry run, which makes the real writes so that it meets what they would. */
class Rehearsal extends Error {
  constructor(readonly result: ImportResult) {
    super('dry run');
  }
}

/** Imports CSV, XLSX or JSON Lines, told by the file's bytes. All of it is written, or none. */
export async function importEntries(
  app: Parts,
  store: Store,
  file: { path: string },
  options: ImportOptions,
): Promise<ImportResult> {
  if (options.locale !== undefined && !conventionsOf(options.locale)) {
    throw refusedImport(`The locale "${options.locale}" is not known. Give one such as en-GB or de-DE.`);
  }
  const lines = await readLines(app, store, file.path, options);
  try {
    return await app.stores.write(store, async (writer) => {
      const result = await writeLines(writer, lines, options.mode ?? 'append');
      if (options.dryRun) throw new Rehearsal(result);
      if (options.by) await audit(writer.db, writer.clock, options.by, 'store.import', store, { ...result });
      return result;
    });
  } catch (error) {
    if (error instanceof Rehearsal) return error.result;
    throw error;
  }
}

async function readLines(app: Parts, store: Store, path: string, options: ImportOptions): Promise<Lines> {
  checkFileSize((await stat(path)).size);
  const bytes = await readFile(path);
  if (STARTS_AS_JSON.test(decodeStart(bytes.subarray(0, 1024))))
    return readJson(decodeText(bytes), store, options);
  const type = await detectType(path);
  const grids = await app.reader.readGrids(path, type);
  return readTable(chooseSheet(grids, type === 'xlsx' ? 'xlsx' : 'csv', store, options), store, options);
}

/** Goes on past a line that is refused, so that one attempt shows several faults. */
async function writeLines(writer: StoreWriter, lines: Lines, mode: NonNullable<ImportOptions['mode']>) {
  const result: ImportResult = { imported: 0, skipped: 0 };
  const faults = [...lines.faults];
  for (const entry of lines.entries) {
    try {
      const written = mode === 'append' ? await append(writer, entry) : await writeRow(writer, entry, mode);
      result[written ? 'imported' : 'skipped']++;
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      faults.push({ line: entry.line, column: null, message: error.message });
      if (faults.length - lines.faults.length >= MOST_FAULTS) break;
    }
  }
  if (faults.length > 0) throw new ImportError(faults.sort((a, b) => a.line - b.line).slice(0, MOST_FAULTS));
  return result;
}

async function append(writer: StoreWriter, { key, entryId, writtenAt, value }: Incoming): Promise<boolean> {
  const checked = checkedValue(value, writer.store);
  if (writtenAt !== undefined && writtenAt > writer.clock.now() + CLOCK_SKEW_MS) {
    throw badValue(
      `Its write time, ${isoTime(writtenAt)}, is in the future. A time with no zone is read as UTC.`,
    );
  }
  if (writtenAt !== undefined && writtenAt < visibleSince(writer)) return false;
  await setEntry(writer, { key, entryId, value: checked, runId: null, writtenAt });
  return true;
}

async function writeRow(writer: StoreWriter, { key, value }: Incoming, mode: 'merge' | 'replace' | 'insert') {
  const { created } = await saveRow(writer, { key, data: value, mode, runId: null });
  return created || mode !== 'insert';
}
