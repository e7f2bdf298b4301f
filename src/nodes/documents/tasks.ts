// The work of the document nodes that runs in the pool. It reads the kept content itself, so the words of a
// long document never pass through the main process again.
import { readFile } from 'node:fs/promises';
import type { Content } from '../../documents/model.js';
import type { ExtractRequest } from '../../extraction/request.js';

export interface Source {
  path: string;
  pages: number[] | undefined;
}

export async function contentOf({ path, pages }: Source): Promise<Content> {
  const content: Content = JSON.parse(await readFile(path, 'utf8'));
  if (!pages) return content;
  const wanted = new Set(pages);
  return { ...content, pages: content.pages.filter(({ number }) => wanted.has(number)) };
}

function factsOf({ pages }: Content) {
  return {
    pageCount: pages.length,
    ocrPages: pages.filter(({ source }) => source === 'ocr').map(({ number }) => number),
  };
}

export async function parse(source: Source) {
  const { parseContent } = await import('../../documents/parse.js');
  const content = await contentOf(source);
  return { parsed: parseContent(content), ...factsOf(content) };
}

export async function extract(source: Source, request: ExtractRequest) {
  const extraction = await import('../../extraction/extract.js');
  const content = await contentOf(source);
  return { extraction: extraction.extract(content, request), ...factsOf(content) };
}
