import { z } from 'zod';
import { jsonObject } from '../../api/common.js';
import type { Json } from '../../core/json.js';
import { schemaFault } from '../../core/json-schema.js';
import { defineNode } from '../../engine/node.js';
import { schemaOf } from '../../extraction/presets.js';
import { PRESET_NAMES } from '../../extraction/request.js';
import { ENGINES, runEngine } from './extract/engines.js';
import { openDocument, prepareReading, readingFields } from './reading.js';
import { modelField } from './showing.js';

export const extractNode = defineNode({
  type: 'extract',
  kind: 'outside',
  heavy: true,
  category: 'action',
  label: 'Extract',
  description:
    "Reads fields from the document. One that is not there is null. metadata.extract.fields gives each field's confidence, place, and whether it is verified.",
  config: z.strictObject({
    schema: z
      .union(
        [z.enum(PRESET_NAMES), jsonObject],
        `must be one of: ${PRESET_NAMES.join(', ')}; or a JSON Schema`,
      )
      .meta({
        title: 'Schema',
        description: 'A preset, or a JSON Schema of your own.',
        field: 'schema',
        presets: Object.fromEntries(PRESET_NAMES.map((schema) => [schema, schemaOf({ schema })])),
      }),
    extraFields: jsonObject.optional().meta({
      title: 'Extra fields',
      description: 'More properties to read, each as a JSON Schema.',
    }),
    engine: z.enum(ENGINES).default('auto').meta({
      title: 'Engine',
      description:
        'With auto, a model is asked only if one is set up and the built-in reader leaves a doubt.',
    }),
    connection: modelField,
    hints: z
      .string()
      .optional()
      .meta({ title: 'Hints', description: 'Advice for a language model.', multiline: true }),
    locale: z.string().min(2).optional().meta({
      title: 'Locale',
      description: 'Such as en-GB. It settles dates and numbers that the document itself leaves open.',
    }),
    ...readingFields.shape,
  }),
  *check({ schema, extraFields }) {
    const fault = typeof schema === 'string' ? undefined : schemaFault(schema);
    if (fault) yield { path: ['schema'], message: fault };
    const extraFault = extraFields && schemaFault({ properties: extraFields });
    if (extraFault) yield { path: ['extraFields'], message: extraFault };
  },
  prepare: (context) => prepareReading(context),
  async perform(reading, context) {
    const { schema, extraFields, locale, hints } = context.config;
    const document = await openDocument(reading, context);
    const schemaName = typeof schema === 'string' ? schema : 'custom';
    const job = { request: { schema, extraFields, locale, hints }, schemaName, reading, document, context };
    const { extraction, facts, lessons, modelCredits } = await runEngine(job);
    const { data, fields, source } = extraction;
    // A review of this step needs the schema, the reading and the pages to learn from a correction.
    const origin = { schema: schemaName, reading: document.variant, pages: context.pages ?? null };
    const metadata = {
      source,
      fields: fields as unknown as Json,
      ...facts,
      ...origin,
      lessons: lessons.length,
    };
    return { payload: data, metadata, credits: document.credits + modelCredits };
  },
});
