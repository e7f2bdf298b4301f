import { z } from 'zod';
import { isObject } from '../../core/json.js';
import { MB } from '../../core/limits.js';
import { textTemplate } from '../../definition/fields.js';
import type { Source } from '../../documents/kept-content.js';
import type { ReadOptions } from '../../documents/reader.js';
import { CREDITS } from '../../engine/credits.js';
import { type OutsideContext, requireDocument } from '../../engine/outside-context.js';
import type { StepContext } from '../../engine/step-context.js';
import type * as tasks from './tasks.js';

export const readingFields = z.strictObject({
  ocr: z.enum(['auto', 'always', 'never']).optional().meta({
    title: 'OCR',
    description: 'With auto, the default, OCR runs on each page whose text layer is missing or garbage.',
  }),
  languages: z.array(z.string().min(2)).min(1).optional().meta({
    title: 'Languages',
    description: 'The languages for OCR to expect, such as en and de.',
  }),
  password: textTemplate({ title: 'Password', description: 'Opens a protected PDF.' }).optional(),
});

/** How to read the document. A step with no options of its own reads it as the nearest Parse before it did. */
export interface ReadingRequest {
  options: ReadOptions;
  variant: string | null;
}

type ReadingConfig = Partial<z.infer<typeof readingFields>>;

export function prepareReading(context: StepContext<ReadingConfig>): ReadingRequest {
  requireDocument(context.run);
  const { ocr, languages, password } = context.config;
  const options = { ocr, languages, password: password?.renderText(context.scope) };
  if (ocr || languages || password) return { options, variant: null };
  const slots = context.upstream().map(({ type, step }) => step.metadata[type]);
  const variant = slots.filter(isObject).find((slot) => typeof slot.reading === 'string')?.reading;
  return { options, variant: typeof variant === 'string' ? variant : null };
}

type Tasks = typeof tasks;
type AfterSource<Task> = Task extends (source: Source, ...rest: infer Rest) => unknown ? Rest : never;

const TASKS = new URL('./tasks.js', import.meta.url);
const TASK_LIMITS = { timeoutMs: 300_000, memoryBytes: 1536 * MB, what: 'Laying out the pages' };

/** Reads the run's document, or finds it already read, and gives a way to work on the step's pages in the pool. */
export async function openDocument(
  { options, variant }: ReadingRequest,
  { services, run, pages }: OutsideContext<unknown>,
) {
  const document = requireDocument(run);
  const kept = variant === null ? undefined : await services.readings.kept(document, variant);
  const reading = kept ?? (await services.readings.of(document, options));
  const source: Source = { path: reading.path, pages };
  return {
    source,
    variant: reading.variant,
    credits: reading.newOcrPages * CREDITS.ocrPage,
    work: <Name extends keyof Tasks>(name: Name, ...args: AfterSource<Tasks[Name]>) =>
      services.pool.run<Awaited<ReturnType<Tasks[Name]>>>(
        { module: TASKS, name, args: [source, ...args] },
        TASK_LIMITS,
      ),
  };
}
