import { z } from 'zod';
import type { Json } from '../../../core/json.js';
import { jsonTemplate, literalText } from '../../../definition/fields.js';
import type { Result } from '../../../engine/node.js';
import { columnsField, FILE_FORMATS, MEDIA_TYPES } from '../../outputs/columns.js';

export const formatConfig = z.strictObject({
  mode: z.literal('format').meta({ title: 'Format', description: 'Writes data as CSV, JSON, XML or XLSX.' }),
  format: z.enum(FILE_FORMATS).meta({
    title: 'Format',
    description: 'The payload is the text. For XLSX it is {mediaType, size, base64}.',
  }),
  data: jsonTemplate({ title: 'Data', description: 'The input, unless given.' }).optional(),
  columns: columnsField,
  delimiter: z
    .string()
    .regex(/^[^"\r\n]$/, 'must be one character, such as , or ;')
    .optional()
    .meta({ title: 'Delimiter', description: 'A comma, unless given.', shownWhen: { format: ['csv'] } }),
  root: literalText({
    title: 'Root element',
    description: '"data", unless given.',
    shownWhen: { format: ['xml'] },
  }).optional(),
  sheet: literalText({
    title: 'Sheet name',
    description: '"Sheet1", unless given.',
    shownWhen: { format: ['xlsx'] },
  }).optional(),
});

export async function format(config: z.output<typeof formatConfig>, data: Json): Promise<Result> {
  const { formatData } = await import('../../../documents/tabular/format.js');
  const bytes = await formatData(data, config.format, config);
  const file = { mediaType: MEDIA_TYPES[config.format], size: bytes.length };
  const payload =
    config.format === 'xlsx'
      ? { ...file, base64: Buffer.from(bytes).toString('base64') }
      : new TextDecoder().decode(bytes);
  return { payload, metadata: { mode: 'format', format: config.format, ...file } };
}
