import type { EntryRecord, StoreRecord } from '../../../src/api/stores.js';
import { type Json, type JsonObject, ownValue } from '../../../src/core/json.js';
import { propertiesOf } from '../../../src/definition/store-declaration.js';
import { asSchema, kindOfProperty, requiredOf } from '../editor/forms/property-schemas.js';
import { parseJson } from '../ui/json-text.js';

export interface Field {
  name: string;
  /** One of the schema builder's kinds. */
  kind: string;
  required: boolean;
  sensitive: boolean;
  description: string | undefined;
  choices: string[] | undefined;
}

const MOST_COLUMNS = 12;
const KINDS_OF_VALUES = ['string', 'number', 'boolean'];

/** The schema's fields, then any others that the values have: a schema may be open, or may have changed. */
export function fieldsOf(schema: JsonObject, values: JsonObject[]): Field[] {
  const properties = propertiesOf(schema);
  const names = new Set([properties, ...values].flatMap((object) => Object.keys(object)));
  return [...names].map((name) => {
    const property = asSchema(ownValue(properties, name));
    const declared = kindOfProperty(property);
    const found = typeof values.map((value) => ownValue(value, name)).find((value) => value != null);
    const isGuess = !Object.hasOwn(properties, name) && KINDS_OF_VALUES.includes(found);
    return {
      name,
      kind: isGuess ? found : declared,
      required: requiredOf(schema).includes(name),
      sensitive: property.sensitive === true,
      description: typeof property.description === 'string' ? property.description : undefined,
      choices:
        declared === 'string' && Array.isArray(property.enum) ? property.enum.filter(isText) : undefined,
    };
  });
}

const isText = (value: Json) => typeof value === 'string';

export function shownFields({ schema }: StoreRecord, entries: EntryRecord[]): Field[] {
  const values = entries.map(({ value }) => value);
  return fieldsOf(schema, values).slice(0, MOST_COLUMNS);
}

export function takesJson({ kind }: Field): boolean {
  return kind === 'array' || kind === 'object' || kind === 'any';
}

export function textOf(field: Field, value: Json | undefined): string {
  if (value == null) return '';
  return typeof value === 'string' && !takesJson(field) ? value : JSON.stringify(value, null, 2);
}

/** Undefined for a blank. What is no number stays text, so that the server names the field and its rule. */
export function valueOfText(field: Field, text: string): Json | undefined {
  if (text.trim() === '') return undefined;
  if (field.kind === 'string' || field.kind === 'date') return text;
  const { value, error } = parseJson(text);
  if (error && takesJson(field)) throw new Error(`"${field.name}": ${error}`);
  return error || value === Infinity || value === -Infinity ? text : value;
}
