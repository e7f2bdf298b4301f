// The work of the document nodes that runs in the pool.
import { contentOf, type Source } from '../../documents/kept-content.js';
import type { Content } from '../../documents/model.js';
import type { ExtractRequest } from '../../extraction/request.js';

export { contentOf, type Source };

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
