import { SheafError } from '../core/errors.js';
import { LIMITS, MB } from '../core/limits.js';

export function damaged(kind: string, cause?: unknown): SheafError {
  const message = `The ${kind} is damaged or truncated, and cannot be opened. Ask the sender for a new copy.`;
  return new SheafError('document_damaged', message, { cause });
}

export function overLimit(actual: string, limit: string, fix: string): SheafError {
  return new SheafError('document_too_large', `${actual}, and the limit is ${limit}. ${fix}`);
}

export function checkPageCount(count: number): void {
  if (count <= LIMITS.pages) return;
  const actual = `The document has ${count.toLocaleString('en')} pages`;
  throw overLimit(actual, LIMITS.pages.toLocaleString('en'), 'Send it in parts.');
}

export function checkFileSize(bytes: number): void {
  if (bytes === 0) throw new SheafError('document_empty', 'The file is empty (0 bytes). Send it again.');
  if (bytes <= LIMITS.fileBytes) return;
  throw overLimit(
    `The file is ${Math.ceil(bytes / MB)} MB`,
    `${LIMITS.fileBytes / MB} MB`,
    'Send it in parts.',
  );
}

export function checkPageNumber(number: number, count: number): void {
  if (Number.isInteger(number) && number >= 1 && number <= count) return;
  throw new SheafError('page_not_found', `There is no page ${number}: the document's last page is ${count}.`);
}
