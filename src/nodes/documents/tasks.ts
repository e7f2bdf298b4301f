// The work of the document nodes that runs in the pool.
import { contentOf, type Source } from '../../documents/kept-content.js';
import type { Content } from '../../documents/model.js';
import type { ModelReading } from '../../extraction/model/settle.js';
import type { PageClass } from '../../extraction/pages/classes.js';
import type { Conditions } from '../../extraction/pages/conditions.js';
import type { Cuts } from '../../extraction/pages/groups.js';
import type { ExtractRequest } from '../../extraction/request.js';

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

export async function sortPages(source: Source, conditions: Conditions) {
  const { sheetsOf } = await import('../../extraction/pages/sheet.js');
  const { pagesMeeting } = await import('../../extraction/pages/conditions.js');
  const sheets = sheetsOf(await contentOf(source));
  const meeting = pagesMeeting(sheets, conditions);
  const met = new Set(meeting);
  return { meeting, rest: sheets.map(({ number }) => number).filter((number) => !met.has(number)) };
}

type KeptClass = Omit<PageClass, 'samples'> & { samples: Source[] };

export async function classify(source: Source, kept: KeptClass[], threshold: number) {
  const { classifyPages } = await import('../../extraction/pages/classes.js');
  const classes = await Promise.all(
    kept.map(async (each) => ({ ...each, samples: await Promise.all(each.samples.map(contentOf)) })),
  );
  return classifyPages(await contentOf(source), classes, threshold);
}

export async function group(source: Source, cuts: Cuts) {
  const { groupPages } = await import('../../extraction/pages/groups.js');
  const content = await contentOf(source);
  return { pages: content.pages.map(({ number }) => number), groups: groupPages(content, cuts) };
}

export async function passages(source: Source) {
  const { passagesOf } = await import('../../extraction/model/passages.js');
  return passagesOf(await contentOf(source));
}

export async function settle(source: Source, request: ExtractRequest, reading: ModelReading) {
  const settling = await import('../../extraction/model/settle.js');
  const content = await contentOf(source);
  return { extraction: settling.settle(content, request, reading), ...factsOf(content) };
}
