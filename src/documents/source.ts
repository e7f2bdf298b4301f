import { readFile, stat } from 'node:fs/promises';
import { checkFileSize } from './errors.js';
import type { DocumentType } from './model.js';

/** A file as it is named to the pool. Its bytes never cross between the processes. */
export interface Source {
  path: string;
  type: DocumentType;
  password?: string | undefined;
}

export function isImage(type: DocumentType): boolean {
  return type === 'png' || type === 'jpeg' || type === 'webp' || type === 'tiff';
}

export async function load({ path }: Source): Promise<Uint8Array> {
  checkFileSize((await stat(path)).size);
  return readFile(path);
}
