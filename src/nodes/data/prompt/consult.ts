import { z } from 'zod';
import type { OutsideContext } from '../../../engine/outside-context.js';
import type { StepContext } from '../../../engine/step-context.js';
import { textOfPassages } from '../../../extraction/model/parts.js';
import { askModel, type Question } from '../../../models/ask.js';
import { requireModel } from '../../../models/model.js';
import {
  openDocument,
  prepareReading,
  type ReadingRequest,
  type readingFields,
} from '../../documents/reading.js';
import { creditsFor, modelField, picturesOf } from '../../documents/showing.js';

export const consultFields = {
  connection: modelField,
  attachDocument: z.boolean().default(false).meta({
    title: 'Attach the document',
    description: "Sends the pages' text, and their pictures if the model takes images.",
  }),
};

type Config = z.output<z.ZodObject<typeof consultFields>> & z.output<typeof readingFields>;

export interface Consultation {
  text: string;
  /** Set if the document goes with the text. */
  reading?: ReadingRequest;
}

export function prepareConsultation(text: string, context: StepContext<Config>): Consultation {
  return context.config.attachDocument ? { text, reading: prepareReading(context) } : { text };
}

/** Asks the step's model one question. It may be about the whole document, so that is never sent in parts. */
export async function consult(
  { text, reading }: Consultation,
  question: Pick<Question, 'instructions' | 'schema'>,
  context: OutsideContext<Config>,
) {
  const { services, run, config, signal } = context;
  const model = await requireModel(services, run.workspaceId, config.connection);
  const document = reading && (await openDocument(reading, context));
  const passages = (await document?.work('passages')) ?? [];
  const answer = await askModel(model, {
    ...question,
    text: document ? `<document>\n${textOfPassages(passages)}\n</document>\n\n${text}` : text,
    pictures: reading && (await picturesOf(passages, model, reading, context)),
    signal,
  });
  const credits = creditsFor(passages) + (document?.credits ?? 0);
  return { answer, metadata: { model: model.settings.model }, credits };
}
