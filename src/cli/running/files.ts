import fs from 'node:fs';
import path from 'node:path';
import type { App } from '../../app/app.js';
import { SheafError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { fileTooLarge, type ReceivedFile } from '../../documents/catalog.js';
import { fileFault, usageError } from '../exit.js';
import { counted } from '../terminal/layout.js';
import { note } from '../terminal/output.js';

/** Hidden files, Office's lock files and what Windows leaves in folders. */
const CLUTTER = /^(\.|~\$|thumbs\.db$|desktop\.ini$|__MACOSX$)/i;
/** A short list of what to leave out, since a document under an odd name must not be lost in silence. */
const NOT_A_DOCUMENT =
  /\.(jsonl?|ndjson|ya?ml|toml|ini|md|log|lock|tmp|bak|part|crdownload|db|lnk|[mc]?[jt]s|py|sh)$/i;

const naturalOrder = new Intl.Collator('en', { numeric: true }).compare;

/** The files that the arguments stand for. A name that is wrong stops the command before anything has run. */
export function findFiles(given: string[]): string[] {
  const passedOver: string[] = [];
  const files = given.flatMap((name) => {
    if (!statOf(name).isDirectory()) return [name];
    const found = [...filesIn(name, [])];
    for (const file of found)
      if (NOT_A_DOCUMENT.test(file)) passedOver.push(path.extname(file).toLowerCase());
    return found.filter((file) => !NOT_A_DOCUMENT.test(file));
  });
  if (passedOver.length > 0) {
    const what = counted(passedOver.length, 'file that is not a document', 'files that are not documents');
    note(`Passed over ${what} (${[...new Set(passedOver)].join(', ')}).`);
  }
  if (given.length > 0 && files.length === 0)
    throw usageError(`There are no documents in ${given.join(', ')}.`);
  return files;
}

function statOf(name: string): fs.Stats {
  try {
    return fs.statSync(name);
  } catch (error) {
    throw usageError(`${name} cannot be read: ${fileFault(error)}.`);
  }
}

/** Whatever cannot be opened is given as a file, so that it fails in its turn with the cause. */
function* filesIn(folder: string, above: string[]): Generator<string> {
  let names: string[];
  let real: string;
  try {
    real = fs.realpathSync(folder);
    names = fs.readdirSync(folder);
  } catch {
    return yield folder;
  }
  if (above.includes(real)) return;
  for (const name of names.filter((name) => !CLUTTER.test(name)).sort(naturalOrder)) {
    yield* filesIn(path.join(folder, name), [...above, real]);
  }
}

export async function receiveFile(app: App, file: string): Promise<ReceivedFile> {
  const unreadable = (error: unknown): never => {
    throw new SheafError('document_unreadable', `The file cannot be read: ${fileFault(error)}.`);
  };
  const handle = await fs.promises.open(file).catch(unreadable);
  try {
    if ((await handle.stat()).size > LIMITS.fileBytes) throw fileTooLarge();
    return await app.documents.receive(path.basename(file), handle.createReadStream({ autoClose: false }));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall === 'read') unreadable(error);
    throw error;
  } finally {
    await handle.close();
  }
}
