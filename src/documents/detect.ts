import { type FileHandle, open } from 'node:fs/promises';
import { KB } from '../core/limits.js';
import type { DocumentType } from './model.js';
import { decodeStart } from './text.js';

// This runs in the server's own process, so it looks at a bounded piece of the file and unpacks nothing.
const HEAD_BYTES = 16 * KB;
const ZIP_DIRECTORY_BYTES = 256 * KB;

const MEDIA_TYPES: Record<DocumentType, string> = {
  pdf: 'application/pdf',
  png: 'image/png',
  jpeg: 'image/jpeg',
  webp: 'image/webp',
  tiff: 'image/tiff',
  docx: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  csv: 'text/csv',
  eml: 'message/rfc822',
  xml: 'application/xml',
  text: 'text/plain',
  unknown: 'application/octet-stream',
};

const SIGNATURES: [DocumentType, string][] = [
  ['pdf', '%PDF-'],
  ['png', '\x89PNG'],
  ['jpeg', '\xff\xd8\xff'],
  ['tiff', 'II*\0'],
  ['tiff', 'MM\0*'],
  ['tiff', 'II+\0'],
  ['unknown', '\xd0\xcf\x11\xe0'],
  ['unknown', '{\\rtf'],
];

const ZIP = 'PK\x03\x04';
const MAIL_HEADER = /^(from|to|subject|date|message-id|mime-version|received|return-path|delivered-to):/gim;

export function mediaTypeOf(type: DocumentType): string {
  return MEDIA_TYPES[type];
}

function officeType(names: string): DocumentType {
  if (/word\/document\d?\.xml/.test(names)) return 'docx';
  return /xl\/(workbook\.xml|worksheets\/\w+\.xml)/.test(names) ? 'xlsx' : 'unknown';
}

function isMail(text: string): boolean {
  const [block = ''] = text.split(/\r?\n\r?\n/, 1);
  if (!/^(From |[\w-]+:)/.test(block)) return false;
  const names = new Set(block.match(MAIL_HEADER)?.map((name) => name.toLowerCase()));
  const travelled = names.has('received:') || names.has('mime-version:') || names.has('message-id:');
  return names.size >= 2 && (travelled || /^from:.*@/im.test(block));
}

/** Exports of fixed-width fields leave the odd NUL in good text. */
function isBinary(text: string): boolean {
  return (text.match(/[^\P{Cc}\s]/gu)?.length ?? 0) > Math.max(2, text.length / 50);
}

/** Prose has commas too, and so has a printed report with decimal commas in its padded columns. */
async function isCsv(text: string): Promise<boolean> {
  const { declaredSeparator, likeliestSeparation } = await import('./tabular/separator.js');
  if (declaredSeparator(text)) return true;
  const { separator, regularRows, rowCount } = likeliestSeparation(text);
  const cells = regularRows.flat();
  const width = regularRows[0]?.length ?? 0;
  if (width === 0 || regularRows.length < rowCount * (width > 2 && regularRows.length > 1 ? 0.4 : 0.6))
    return false;
  if (separator !== ',') return true;
  if (cells.filter((cell) => /\S {2,}\S/.test(cell)).length > cells.length / 4) return false;
  return (text.match(/, |,$/gm)?.length ?? 0) < regularRows.length || regularRows[0]?.every(isShort) === true;
}

function isShort(cell: string): boolean {
  return cell.split(' ').length <= 3;
}

/** `tail` is only looked at for a ZIP file, whose directory is at its end. */
async function typeOf(head: Buffer, tail: () => Promise<Buffer>): Promise<DocumentType> {
  const raw = head.toString('latin1');
  const signed = SIGNATURES.find(([, signature]) => raw.startsWith(signature));
  if (signed) return signed[0];
  if (raw.startsWith('RIFF') && raw.startsWith('WEBP', 8)) return 'webp';
  if (raw.startsWith(ZIP)) return officeType((await tail()).toString('latin1'));
  const text = decodeStart(head);
  if (isMail(text)) return 'eml';
  if (/%PDF-\d\.\d.{0,200}\d\s+obj/s.test(raw)) return 'pdf';
  if (text === '' || isBinary(text) || /^\s*<(!doctype )?html/i.test(text)) return 'unknown';
  if (/^\s*<(\?xml|!--|!DOCTYPE|[A-Za-z][\w:.-]*[\s>/])/.test(text)) return 'xml';
  return !/^\s*(\{\s*"|\[\s*[{["])/.test(text) && (await isCsv(text)) ? 'csv' : 'text';
}

async function piece(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** A list with one column is `text`, since nothing in its bytes says otherwise. `readGrids` takes that too. */
export async function detectType(path: string): Promise<DocumentType> {
  const file = await open(path);
  try {
    return await typeOf(await piece(file, 0, HEAD_BYTES), async () => {
      const { size } = await file.stat();
      return piece(file, Math.max(0, size - ZIP_DIRECTORY_BYTES), ZIP_DIRECTORY_BYTES);
    });
  } finally {
    await file.close();
  }
}

export function detectTypeOfBytes(bytes: Uint8Array): Promise<DocumentType> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return typeOf(buffer.subarray(0, HEAD_BYTES), async () => buffer.subarray(-ZIP_DIRECTORY_BYTES));
}
