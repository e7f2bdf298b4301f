import fs from 'node:fs';
import path from 'node:path';
import { type ExportOptions, exportEntries } from '../../app/store-transfer/export.js';
import { importEntries } from '../../app/store-transfer/import.js';
import type { ImportOptions } from '../../app/store-transfer/incoming.js';
import { commandLine } from '../../audit/audit.js';
import { fileFault, usageError } from '../exit.js';
import { saveOutput } from '../save-output.js';
import type { Session } from '../session.js';
import { counted } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';

const FORMATS_BY_EXTENSION = new Map<string, ExportOptions['format']>([
  ['.xlsx', 'xlsx'],
  ['.jsonl', 'jsonl'],
  ['.ndjson', 'jsonl'],
  ['.json', 'jsonl'],
]);

const OTHER_SPREADSHEETS = /\.(xls[bm]?|ods|tsv)$/i;

export async function importFile(
  session: Session,
  reference: string,
  file: string,
  options: ImportOptions & { json?: boolean },
) {
  const { app, workspaceId } = session;
  const store = await app.stores.get(workspaceId, reference);
  const { imported, skipped } = await importEntries(
    app,
    store,
    { path: plainFile(file) },
    { ...options, by: commandLine(workspaceId) },
  );
  if (options.json) await printJson({ imported, skipped });
  else {
    const reason = options.mode === 'insert' ? 'whose key exists' : "past the store's retention";
    const rest =
      skipped > 0 ? `, and ${options.dryRun ? 'skip' : 'skipped'} ${counted(skipped, 'line')} ${reason}` : '';
    await print(
      `${options.dryRun ? 'Would import' : 'Imported'} ${counted(imported, 'line')} into "${store.slug}"${rest}.`,
    );
  }
  if (options.dryRun) note('This was a dry run: nothing was saved.');
}

/** The file is read more than once, and by another process, so a pipe will not do. */
function plainFile(file: string): string {
  try {
    fs.accessSync(file, fs.constants.R_OK);
  } catch (error) {
    throw usageError(`${file} cannot be read: ${fileFault(error)}.`);
  }
  if (!fs.statSync(file).isFile()) throw usageError(`${file} is a folder or a pipe. Give a file.`);
  return fs.realpathSync(file);
}

export async function exportFile(
  session: Session,
  reference: string,
  file: string | undefined,
  options: Partial<ExportOptions> & { json?: boolean },
) {
  const { app, workspaceId } = session;
  const implied = options.json ? 'jsonl' : FORMATS_BY_EXTENSION.get(path.extname(file ?? '').toLowerCase());
  if (!options.format && OTHER_SPREADSHEETS.test(file ?? '')) {
    throw usageError(`${file} would not hold what its name says. End the name in .xlsx, .csv or .jsonl.`);
  }
  const format = options.format ?? implied ?? 'csv';
  if (format === 'xlsx' && file === undefined && process.stdout.isTTY) {
    throw usageError('A workbook cannot be shown on a terminal. Name a file for it.');
  }
  const store = await app.stores.get(workspaceId, reference);
  await saveOutput(exportEntries(app, store, { ...options, format }), file);
  const { sensitive } = store.rules;
  if (sensitive.length > 0)
    note(`Sensitive fields are masked, and cannot be imported again: ${sensitive.join(', ')}.`);
}
