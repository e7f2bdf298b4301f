import { openAsBlob } from 'node:fs';
import { isObject, type Json } from '../../../core/json.js';
import { mediaTypeOf } from '../../../documents/detect.js';
import { type OutsideContext, requireDocument } from '../../../engine/outside-context.js';
import { textOf } from '../../../expressions/template.js';
import { cutPages } from '../../documents/sub-document.js';

export interface DocumentFile {
  fileName: string;
  mediaType: string;
  path: string;
}

/** The run's document as this step sees it: the very bytes that came in, unless its pages were narrowed. */
export async function documentFile({ run, pages, services }: OutsideContext<unknown>): Promise<DocumentFile> {
  const whole = requireDocument(run);
  const file = pages && pages.length !== whole.pages ? await cutPages(services, whole, pages) : whole;
  const { path, type } = await services.documents.locate(file);
  return { fileName: file.name, mediaType: mediaTypeOf(type), path };
}

function quoted(name: string): string {
  return `"${name.replace(/["\r\n\\]/g, encodeURIComponent)}"`;
}

/**
 * The properties of `data` as fields, and the document as `file`. FormData would draw a new boundary for each
 * attempt, and a server that compares the bodies of one idempotency key would refuse the retry.
 */
export async function multipart(data: Json | undefined, file: DocumentFile, boundary: string) {
  const opening = (name: string) => `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`;
  const fields = Object.entries(isObject(data) ? data : { data }).filter(([, value]) => value !== undefined);
  const body = new Blob([
    ...fields.map(([name, value]) => `${opening(name)}\r\n\r\n${textOf(value)}\r\n`),
    `${opening('file')}; filename=${quoted(file.fileName)}\r\nContent-Type: ${file.mediaType}\r\n\r\n`,
    await openAsBlob(file.path),
    `\r\n--${boundary}--\r\n`,
  ]);
  return { body, mediaType: `multipart/form-data; boundary=${boundary}` };
}
