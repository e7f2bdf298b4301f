import type { DocumentRecord } from '../../api/runs.js';
import { cleanName, type ReceivedFile } from '../../documents/catalog.js';
import type { Services } from '../../engine/services.js';

/** Cuts pages out as a file of their own. Add it to the workspace with `partOf`, in the commit of the step. */
export async function cutPages(
  services: Services,
  whole: DocumentRecord,
  pages: number[],
): Promise<ReceivedFile> {
  const [file] = await cutGroups(services, whole, [pages]);
  return file as ReceivedFile;
}

/** A file for each group. What has been read of the whole is kept for them too, so no page goes through OCR twice. */
export async function cutGroups(
  services: Services,
  whole: DocumentRecord,
  groups: number[][],
  password?: string,
): Promise<ReceivedFile[]> {
  const { path, type } = await services.documents.locate(whole);
  const [, stem, extension = ''] = /^(.*?)(\.\w{1,5})?$/s.exec(whole.name) ?? [];
  const parts: { file: ReceivedFile; pages: number[] }[] = [];
  for await (const bytes of services.reader.selectPages(path, type, groups, { password })) {
    const pages = groups[parts.length] as number[];
    const file = await services.documents.receive(`${stem} (${describePages(pages)})`, bytes);
    const ending = file.type === type ? extension : file.type === 'pdf' ? '.pdf' : '.txt';
    parts.push({ file: { ...file, name: cleanName(file.name + ending) }, pages });
  }
  await services.readings.handDown(whole, parts);
  return parts.map(({ file }) => file);
}

export function describePages(pages: number[]): string {
  if (pages.length === 1) return `page ${pages[0]}`;
  const isRange = pages.every((page, at) => page === (pages[0] ?? 0) + at);
  return isRange || pages.length > 6 ? `pages ${pages[0]}-${pages.at(-1)}` : `pages ${pages.join(', ')}`;
}
