import { z } from 'zod';
import type { MailAttachment } from '../../../connections/mail.js';
import type { Json } from '../../../core/json.js';
import { jsonTemplate, textTemplate } from '../../../definition/fields.js';
import { cleanName } from '../../../documents/catalog.js';
import { type OutsideContext, requireDocument } from '../../../engine/outside-context.js';
import type { StepContext } from '../../../engine/step-context.js';
import { documentFile } from '../../data/http/attachment.js';
import { columnsField, FILE_FORMATS, MEDIA_TYPES } from '../columns.js';

const dataFile = z.strictObject({
  fileName: textTemplate({ title: 'File name', description: 'The extension is added if missing.' }),
  format: z.enum(FILE_FORMATS).meta({ title: 'Format', description: 'A list gives one row per item.' }),
  data: jsonTemplate({ title: 'Data', description: 'The input, unless given.' }).optional(),
  columns: columnsField,
});

export const attachmentField = z.union(
  [z.literal('document'), dataFile],
  'must be "document", or {fileName, format, data}',
);

type DataFile = z.output<typeof dataFile>;

export type PlannedAttachment =
  | { fileName: string; sha256: string; pages: number[] | null }
  | ({ fileName: string; data: Json } & Pick<DataFile, 'format' | 'columns'>);

export function planAttachment(
  given: 'document' | DataFile,
  { scope, input, run, pages, node }: StepContext<unknown>,
): PlannedAttachment {
  if (given === 'document') {
    const { name, sha256 } = requireDocument(run);
    return { fileName: name, sha256, pages: pages ?? null };
  }
  const { format, columns, data } = given;
  const name = cleanName(given.fileName.renderText(scope).replace(/[\\/]/g, '-') || node);
  const fileName = name.toLowerCase().endsWith(`.${format}`) ? name : `${name}.${format}`;
  return { fileName, format, columns, data: data ? data.render(scope) : input };
}

export async function makeAttachment(
  planned: PlannedAttachment,
  context: OutsideContext<unknown>,
): Promise<MailAttachment> {
  if ('sha256' in planned) return documentFile(context);
  const { fileName, format, columns, data } = planned;
  const { formatData } = await import('../../../documents/tabular/format.js');
  return { fileName, mediaType: MEDIA_TYPES[format], bytes: await formatData(data, format, { columns }) };
}
