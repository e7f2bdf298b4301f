import { isObject, type Json, type JsonObject } from '../../core/json.js';
import { keyOf, Lexicon } from '../text/lexicon.js';

export type ValueType = 'string' | 'date' | 'number' | 'integer' | 'boolean' | 'array' | 'object';

/** One property of a user's schema, as the built-in reader needs it. */
export interface Property {
  name: string;
  schema: JsonObject;
  type: ValueType;
  /** Its name in words, its title and its labels. */
  wordings: string[];
  lexicon: Lexicon<'given' | 'named'>;
}

const TYPES: ValueType[] = ['array', 'object', 'string', 'number', 'integer', 'boolean'];
const texts = (value: Json | undefined) => [value].flat().filter((each) => typeof each === 'string');

export function propertyOf(name: string, shape: Json | undefined): Property {
  const schema = isObject(shape) ? shape : {};
  const given = texts(schema.labels);
  const named = [name.replace(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' '), ...texts(schema.title)];
  const lexicon = new Lexicon<'given' | 'named'>();
  for (const wording of given) lexicon.add(wording, 'given');
  for (const wording of [...given, ...named].flatMap(spellings)) lexicon.add(wording, 'named');
  return { name, schema, type: typeOf(schema), wordings: [...named, ...given], lexicon };
}

/** "Contract number" is as often printed "Contract no." or "Contract #". */
function spellings(wording: string): string[] {
  const stem = wording.replace(/[ -]?\b(?:number|no|nr|id)\.?$/i, '');
  if (keyOf(stem) === '') return [wording];
  return [wording, ...['number', 'no', 'nr', '#', 'id'].map((word) => `${stem} ${word}`)];
}

function typeOf(schema: JsonObject): ValueType {
  if (schema.format === 'date') return 'date';
  const declared = TYPES.find((type) => texts(schema.type).includes(type));
  if (declared) return declared;
  if (schema.items) return 'array';
  return schema.properties ? 'object' : 'string';
}
