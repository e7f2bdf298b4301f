import { z } from 'zod';
import type { AccountingSystem } from '../../../connectors/books.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import {
  literalText,
  numberTemplate,
  objectOrTokenTemplate,
  resource,
  textTemplate,
} from '../../../definition/fields.js';

const OPERATIONS_OF = {
  where: ['lookup'],
  id: ['lookup', 'update'],
  data: ['create', 'update'],
  unique: ['create'],
  expect: ['create', 'update'],
  attachDocument: ['create', 'update'],
  post: ['create', 'update'],
};
type Field = keyof typeof OPERATIONS_OF;

const label = (field: Field, title: string, description: string) => ({
  title,
  description,
  shownWhen: { operation: OPERATIONS_OF[field] },
});

const expectation = z.strictObject({
  total: numberTemplate(z.number(), { title: 'Total', description: 'With tax.' }).optional(),
  currency: textTemplate({ title: 'Currency', description: 'A code such as EUR.' }).optional(),
  tolerance: z.number().min(0).optional().meta({
    title: 'Tolerance',
    description: 'By how much the total may differ, as when the system rounds tax in another way.',
  }),
});

export function configFor(system: AccountingSystem, nativeExamples: string) {
  return z.strictObject({
    connection: resource('connection', {
      title: 'Connection',
      description: 'The company.',
      connectionTypes: [system],
    }),
    operation: z
      .enum(['lookup', 'create', 'update'])
      .meta({ title: 'Operation', description: 'What to do.' }),
    entity: literalText({
      title: 'Entity',
      description: `vendor, item, account, taxCode, bill, vendorCredit or purchaseOrder, which are the same in every system. Or one of the service's own, such as ${nativeExamples}.`,
    }),
    where: objectOrTokenTemplate(
      label('where', 'Where', 'Fields and the values that they must have. An empty value matches nothing.'),
    ).optional(),
    id: textTemplate(label('id', 'Id', "The record's id.")).optional(),
    data: objectOrTokenTemplate(label('data', 'Data', 'The fields to set.')).optional(),
    unique: z
      .array(z.string().min(1))
      .optional()
      .meta(
        label(
          'unique',
          'Unique',
          'Fields of the data. If a record has the same values, the port exists gives it and nothing is made.',
        ),
      ),
    expect: expectation
      .optional()
      .meta(
        label(
          'expect',
          'Expect',
          'Checked against the data before it is sent, and against the record afterwards.',
        ),
      ),
    attachDocument: z
      .boolean()
      .default(false)
      .meta(
        label('attachDocument', 'Attach the document', 'If that fails, the step still gives the record.'),
      ),
  });
}

export const postField = z
  .boolean()
  .optional()
  .meta(
    label(
      'post',
      'Post',
      'Whether to post the draft. Unless set, a new bill or vendorCredit is posted, and nothing else.',
    ),
  );

export type Config = z.output<ReturnType<typeof configFor>> & { post?: boolean | undefined };

export function* configFaults(config: Config): Iterable<ConfigFault> {
  const { operation } = config;
  for (const [field, operations] of Object.entries(OPERATIONS_OF)) {
    if (config[field as Field] && !operations.includes(operation)) {
      yield { path: [field], message: `is only for ${operations.join(' and ')}` };
    }
  }
  if (operation === 'update' && !config.id) yield { path: ['id'], message: 'is required for an update' };
  const onlyFinishes = operation === 'update' && (config.attachDocument || config.post);
  if (operation !== 'lookup' && !config.data && !onlyFinishes) {
    yield { path: ['data'], message: `is required to ${operation} a record` };
  }
  if (config.id && config.where) yield { path: ['where'], message: 'cannot be used together with id' };
  if (config.post && !/(Invoices|CreditMemos|^bill|^vendorCredit)$/.test(config.entity)) {
    yield { path: ['post'], message: 'is only for invoices and credit memos' };
  }
}
