import type { JsonObject } from '../../core/json.js';
import { compileSchema } from '../../core/json-schema.js';
import { formatPath } from '../../core/path.js';
import type { Extraction } from '../request.js';

/** A value that breaks its own schema's pattern, choices or bounds needs a look, however plain its label was. */
export function doubtMisfits({ data, fields }: Extraction, schema: JsonObject): void {
  for (const { path, message } of compileSchema(schema)(data)) {
    const name = formatPath(path);
    const evidence = fields[name];
    if (evidence?.verified)
      fields[name] = {
        ...evidence,
        verified: false,
        confidence: 0.6,
        reason: `By the schema, it ${message}.`,
      };
  }
}
