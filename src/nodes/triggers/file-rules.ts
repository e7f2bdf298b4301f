import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { LIMITS, MB } from '../../core/limits.js';
import type { Result } from '../../engine/node.js';
import type { StepContext } from '../../engine/step-context.js';

const FORMATS = ['pdf', 'png', 'jpeg', 'webp', 'tiff', 'docx', 'xlsx', 'csv', 'eml', 'xml', 'text'] as const;
const OTHER_NAMES = new Map([
  ['jpg', 'jpeg'],
  ['tif', 'tiff'],
  ['txt', 'text'],
]);

/** `PDF`, `.pdf` and `jpg` are all how people write these. */
const format = z.preprocess((given) => {
  const name = typeof given === 'string' ? given.toLowerCase().replace(/^\./, '') : given;
  return OTHER_NAMES.get(name as string) ?? name;
}, z.enum(FORMATS));

export const fileRules = z.strictObject({
  formats: z.array(format).min(1).optional().meta({
    title: 'Formats',
    description: "The kinds of file to accept, told by a file's bytes. Any, unless given.",
  }),
  maxSizeMb: z
    .number()
    .positive()
    .max(LIMITS.fileBytes / MB)
    .optional()
    .meta({
      title: 'Largest file (MB)',
      description: 'A larger file fails its run.',
    }),
  duplicates: z.enum(['allow', 'skip']).default('allow').meta({
    title: 'Duplicates',
    description: 'With skip, a file whose bytes the workspace has seen before ends its run here.',
  }),
});

export function passInput(context: StepContext<unknown>): Result {
  return { payload: context.input, metadata: context.inputMetadata };
}

export function admitFile(context: StepContext<z.infer<typeof fileRules>>): Result {
  const { formats, maxSizeMb, duplicates } = context.config;
  const { document } = context.run;
  if (!document) return passInput(context);
  const { name, size, type, duplicateOf } = document;
  if (size === 0) throw new SheafError('document_empty', `The file "${name}" is empty.`);
  if (maxSizeMb !== undefined && size > maxSizeMb * MB) {
    const actual = (size / MB).toPrecision(3);
    throw new SheafError(
      'document_too_large',
      `"${name}" is ${actual} MB, over this trigger's limit of ${maxSizeMb} MB.`,
    );
  }
  if (formats && !formats.some((accepted) => accepted === type)) {
    const found = type === 'unknown' ? 'of an unknown type' : `of the type ${type}`;
    throw new SheafError(
      'document_unsupported',
      `"${name}" is ${found}, and this trigger accepts ${formats.join(', ')}.`,
    );
  }
  if (duplicates === 'skip' && duplicateOf !== null) {
    return { payload: context.input, metadata: { skipped: 'duplicate', duplicateOf }, port: null };
  }
  return passInput(context);
}
