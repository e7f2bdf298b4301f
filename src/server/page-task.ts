// Runs in the pool, so that the words of a long document never pass through the server.
import { readFile } from 'node:fs/promises';
import { checkPageNumber } from '../documents/errors.js';
import type { Content, Page } from '../documents/model.js';

export async function readPage(path: string, number: number): Promise<Page> {
  const { pages }: Content = JSON.parse(await readFile(path, 'utf8'));
  checkPageNumber(number, pages.length);
  return pages[number - 1] as Page;
}
