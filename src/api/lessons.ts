import { z } from 'zod';
import { time } from './common.js';

export const supplierRecord = z.object({
  id: z.string(),
  name: z.string().nullable(),
  schema: z.string().describe('The preset that its documents were read with, or "custom".'),
  lessons: z.array(
    z.object({
      id: z.string(),
      path: z.string().describe('The field, such as poNumber or lines[*].sku.'),
      description: z.string(),
      reviewId: z.string().describe('The review that taught it. Retention may have removed that.'),
      by: z.string(),
      at: time,
    }),
  ),
});

export type SupplierRecord = z.infer<typeof supplierRecord>;
