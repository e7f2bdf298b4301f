import { z } from 'zod';

export const FILE_FORMATS = ['json', 'csv', 'xlsx', 'xml'] as const;

export const MEDIA_TYPES: Record<(typeof FILE_FORMATS)[number], string> = {
  json: 'application/json',
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  xml: 'application/xml',
};

export const columnsField = z
  .array(
    z.union([z.string().min(1), z.strictObject({ path: z.string().min(1), title: z.string().optional() })]),
  )
  .min(1)
  .optional()
  .meta({
    title: 'Columns',
    description: 'The paths to include, in order, each as text or as {path, title}. All, unless given.',
  });
