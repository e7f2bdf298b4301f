import type { DocumentRecord } from '../../api/runs.js';
import type { ReceivedFile } from '../../documents/catalog.js';
import type { Services } from '../../engine/services.js';

/** Cuts pages out as a file of their own. Add it to the workspace with `partOf`, in the commit of the step. */
export async function cutPages(
  services: Services,
  whole: DocumentRecord,
  pages: number[],
): Promise<ReceivedFile> {
  const { path, type } = await services.documents.locate(whole);
  const bytes = await services.reader.selectPages(path, type, pages);
  const [, stem, extension = ''] = /^(.*?)(\.\w{1,5})?$/s.exec(whole.name) ?? [];
  return services.documents.receive(`${stem} (${describePages(pages)})${extension}`, bytes);
}

function describePages(pages: number[]): string {
  if (pages.length === 1) return `page ${pages[0]}`;
  const isRange = pages.every((page, at) => page === (pages[0] ?? 0) + at);
  return isRange || pages.length > 6 ? `pages ${pages[0]}-${pages.at(-1)}` : `pages ${pages.join(', ')}`;
}
