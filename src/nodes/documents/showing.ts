// What the nodes that show a document to a language model have in common.
import { SheafError } from '../../core/errors.js';
import { resource } from '../../definition/fields.js';
import { CREDITS } from '../../engine/credits.js';
import { type OutsideContext, requireDocument } from '../../engine/outside-context.js';
import { PART_PAGES, type Passage } from '../../extraction/model/parts.js';
import type { Model } from '../../models/model.js';
import type { ReadingRequest } from './reading.js';

export const modelField = resource('connection', {
  title: 'Model',
  description: "A model connection. The workspace's default one, unless given.",
  connectionTypes: ['model'],
}).optional();

export function creditsFor(passages: Passage[]): number {
  return Math.max(1, new Set(passages.map(({ number }) => number)).size) * CREDITS.modelPage;
}

/** PNG files of the first pages, if the model takes pictures. */
export async function picturesOf(
  passages: Passage[],
  model: Model,
  { options: { password } }: ReadingRequest,
  { run, services }: OutsideContext<unknown>,
): Promise<Uint8Array[]> {
  if (!model.settings.images) return [];
  const { path, type } = await services.documents.locate(requireDocument(run));
  const pictures: Uint8Array[] = [];
  try {
    for (const { number, rotation } of passages.slice(0, PART_PAGES)) {
      if (rotation === null) continue;
      const { png } = await services.reader.renderPage(path, type, number, { rotation, password });
      pictures.push(png);
    }
  } catch (error) {
    // An earlier Parse that had the password passes on its text, and not the password.
    if (!(error instanceof SheafError && error.code === 'document_protected')) throw error;
  }
  return pictures;
}
