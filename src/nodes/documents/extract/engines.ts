import { SheafError } from '../../../core/errors.js';
import type { JsonObject } from '../../../core/json.js';
import type { OutsideContext } from '../../../engine/outside-context.js';
import type { Lesson } from '../../../extraction/learning/lesson.js';
import { leavesDoubt } from '../../../extraction/model/doubts.js';
import type { Extraction, ExtractRequest } from '../../../extraction/request.js';
import { findModel, type Model, requireModel } from '../../../models/model.js';
import type { openDocument, ReadingRequest } from '../reading.js';
import { ModelReader } from './by-model.js';

export const ENGINES = ['auto', 'builtin', 'model'] as const;

export interface Job {
  request: ExtractRequest;
  schemaName: string;
  reading: ReadingRequest;
  document: Awaited<ReturnType<typeof openDocument>>;
  context: OutsideContext<{ engine: (typeof ENGINES)[number]; connection?: string | undefined }>;
}

interface Outcome {
  extraction: Extraction;
  /** Goes into the step's metadata. */
  facts: JsonObject;
  lessons: Lesson[];
  modelCredits: number;
}

export async function runEngine(job: Job): Promise<Outcome> {
  const { services, run, config } = job.context;
  if (config.engine === 'builtin') return readBuiltin(job);
  const own = await readBuiltin(job).catch(unlessNoText);
  const isAuto = config.engine === 'auto';
  if (isAuto && !(own instanceof SheafError) && !leavesDoubt(own.extraction, job.request)) return own;
  const model = await (isAuto ? findModel : requireModel)(services, run.workspaceId, config.connection);
  if (!(own instanceof SheafError)) return model ? readWith(model, job, own) : own;
  // A model can read a picture in which no text was found.
  if (!model?.settings.images) throw own;
  if ((await job.document.work('passages')).every(({ rotation }) => rotation === null)) throw own;
  return readWith(model, job, undefined);
}

function unlessNoText(error: unknown): SheafError {
  if (error instanceof SheafError && error.code === 'document_no_text') return error;
  throw error;
}

async function readBuiltin({ request, schemaName, document, context }: Job): Promise<Outcome> {
  const read = (lessons: Lesson[]) => document.work('extract', { ...request, lessons });
  const unaided = await read([]);
  const shelf = { workspaceId: context.run.workspaceId, schemaName };
  const lessons =
    unaided.extraction.source === 'xml'
      ? []
      : await context.services.lessons.forDocument(shelf, document.source, unaided.extraction.data);
  const { extraction, ...facts } = lessons.length > 0 ? await read(lessons) : unaided;
  return { extraction, facts, lessons, modelCredits: 0 };
}

async function readWith(model: Model, job: Job, own: Outcome | undefined): Promise<Outcome> {
  const { request, reading, document, context } = job;
  const isSecondOpinion = context.config.engine === 'auto';
  const lessons = own?.lessons ?? [];
  const reader = new ModelReader(model, request, reading, context);
  try {
    const answer = await reader.read(await document.work('passages'));
    const given = { answer, sawPictures: model.settings.images, own: own?.extraction, isSecondOpinion };
    const { extraction, ...facts } = await document.work('settle', { ...request, lessons }, given);
    return {
      extraction,
      facts: { ...facts, model: model.settings.model },
      lessons,
      modelCredits: reader.credits,
    };
  } catch (error) {
    if (!own || !isSecondOpinion || !(error instanceof SheafError)) throw error;
    if (context.signal.aborted || (error.transient && !context.isLastAttempt)) throw error;
    // The built-in reading says truthfully what is in doubt, so a model that fails need not hold the document up.
    const modelError = { code: error.code, message: error.message };
    return { ...own, facts: { ...own.facts, modelError }, modelCredits: reader.credits };
  }
}
