import type { z } from 'zod';
import { jsonObject } from '../../../api/common.js';
import { compileSchema, schemaFault } from '../../../core/json-schema.js';
import { formatPath } from '../../../core/path.js';
import { type Mode, modeConfig } from './mode.js';

const schemaField = jsonObject
  .superRefine((schema, context) => {
    const message = schemaFault(schema);
    if (message) context.addIssue({ code: 'custom', message });
  })
  .transform(compileSchema)
  .meta({ title: 'Schema', description: 'A JSON Schema that the input must fit.', field: 'schema' });

export const schemaConfig = modeConfig(
  'schema',
  { title: 'Schema', description: 'Checks the input against a JSON Schema.' },
  { schema: schemaField },
);

export const schemaMode: Mode<z.output<typeof schemaConfig>> = {
  judge({ config, input }) {
    const errors = config.schema(input).map((violation) => {
      const path = formatPath(violation.path);
      return { path, message: `${path || 'The data'} ${violation.message}.` };
    });
    return { errors };
  },
};
