import { readFile } from 'node:fs/promises';
import type { Content } from './model.js';

/** A kept reading's file, and the pages of it that are meant, if not all. */
export interface Source {
  path: string;
  pages: number[] | undefined;
}

/** Call it in the pool, so that the words of a long document never pass through the main process again. */
export async function contentOf({ path, pages }: Source): Promise<Content> {
  const content: Content = JSON.parse(await readFile(path, 'utf8'));
  if (!pages) return content;
  const wanted = new Set(pages);
  // The e-invoice says nothing of a packing slip or a timesheet that is bound in after the invoice.
  const first = content.pages.find(({ blank }) => !blank)?.number ?? 1;
  const xml = content.type !== 'pdf' || wanted.has(first) ? content.xml : null;
  return { ...content, pages: content.pages.filter(({ number }) => wanted.has(number)), xml };
}

export async function divideReading(path: string, groups: number[][]): Promise<string[]> {
  const whole = await contentOf({ path, pages: undefined });
  return groups.map((numbers) => {
    const pages = numbers.map((number, at) => ({ ...whole.pages[number - 1], number: at + 1 }));
    return JSON.stringify({ type: 'pdf', pages, xml: null });
  });
}
