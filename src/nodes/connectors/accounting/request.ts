import type { Entity, Vocabulary } from '../../../connectors/books.js';
import { checkBeforeSending, type Expectation, statedIn } from '../../../connectors/expectation.js';
import { invalidData } from '../../../connectors/faults.js';
import { bookingOf, requireParts } from '../../../connectors/lines.js';
import { isDocument, readDocument } from '../../../connectors/neutral.js';
import { isEmpty, numberIn, withoutEmpty } from '../../../connectors/values.js';
import { isObject, type Json, type JsonObject, kindOf, ownValue } from '../../../core/json.js';
import { requireDocument } from '../../../engine/outside-context.js';
import type { StepContext } from '../../../engine/step-context.js';
import type { Config } from './config.js';

/** A stored format. */
export type Request = {
  operation: Config['operation'];
  entity: string;
  id?: string;
  where?: JsonObject;
  data?: JsonObject;
  unique?: JsonObject;
  expect?: Expectation;
  /** Leaves out all but the record's identity, so that a retry with corrected data does not make a second one. */
  stepKey?: string;
};

function objectFrom(value: Json | undefined, field: string): JsonObject {
  if (value === undefined || isObject(value)) return value ?? {};
  throw invalidData(
    `"${field}" gave ${isEmpty(value) ? 'nothing' : kindOf(value)}, where an object is needed.`,
  );
}

export function renderRequest(vocabulary: Vocabulary, context: StepContext<Config>): Request {
  const { config, scope } = context;
  const { operation } = config;
  const entity = vocabulary.entity(config.entity);
  const id = config.id && String(config.id.render(scope) ?? '').trim();
  const target = { operation, entity: config.entity, ...(id !== undefined && { id }) };
  if (operation === 'lookup') return { ...target, where: objectFrom(config.where?.render(scope), 'where') };
  if (id === '') throw invalidData('"id" is empty, so there is no record to update.');
  if (config.attachDocument) requireDocument(context.run);
  const data = objectFrom(config.data?.render(scope), 'data');
  if (isDocument(entity.neutral)) checkDocument(entity, data, operation);
  const expect = expectationOf(entity, context);
  checkBeforeSending(statedIn(vocabulary, entity, data), expect);
  if (operation === 'update') return { ...target, data, expect };
  const unique = config.unique?.length ? uniqueValues(config.unique, data) : undefined;
  const stepKey = context.fingerprint([entity.name, vocabulary.identity(data) ?? unique ?? data]);
  return { ...target, data, expect, ...(unique && { unique }), stepKey };
}

function checkDocument(entity: Entity, data: JsonObject, operation: Config['operation']): void {
  const document = readDocument(data);
  if (operation === 'create') requireParts(document, bookingOf(entity, document).lines);
  if (document.status && (operation === 'create' || entity.neutral !== 'purchaseOrder')) {
    throw invalidData('In the data, "status" is only for the update of a purchaseOrder.');
  }
}

function expectationOf(entity: Entity, { config: { expect }, scope }: StepContext<Config>): Expectation {
  const given = expect?.total?.render(scope);
  const total = numberIn(given);
  if (expect?.total && total === undefined) {
    throw invalidData(
      `"expect.total" gave ${isEmpty(given) ? 'nothing' : kindOf(given)}, where a number is needed.`,
    );
  }
  return withoutEmpty({
    total: total && entity.neutral === 'vendorCredit' ? Math.abs(total) : total,
    currency: expect?.currency?.render(scope)?.toString(),
    tolerance: expect?.tolerance,
  });
}

function uniqueValues(fields: string[], data: JsonObject): JsonObject {
  const values = fields.map((field) => {
    const given = ownValue(data, field);
    const value = isObject(given) ? given.value : given;
    if (!isEmpty(value)) return [field, value];
    throw invalidData(`"unique" names "${field}", which is missing or empty in the data. Nothing was sent.`);
  });
  return Object.fromEntries(values);
}
