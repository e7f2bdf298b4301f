import { isObject, type Json, type JsonObject, ownValue } from '../../../../src/core/json.js';
import { childSchema, optionsOf, type Schema } from './schema.js';

/** What a new value starts as: the choices that must be made are made, and the rest is left to fill in. */
export function draftOf(schema: Schema): Json | undefined {
  if (schema.const !== undefined) return schema.const;
  if (schema.enum) return schema.default ?? schema.enum[0];
  if (schema.field && schema.field !== 'schema') return schema.type === 'object' ? {} : undefined;
  const [firstOption] = optionsOf(schema);
  if (firstOption) return draftOf(firstOption);
  if (schema.type === 'array') {
    const item = schema.minItems ? draftOf(schema.items ?? {}) : undefined;
    return isObject(item) ? [item] : [];
  }
  return schema.type === 'object' ? objectDraft(schema) : undefined;
}

function objectDraft(schema: Schema): JsonObject {
  const needed = Object.entries(schema.properties ?? {}).filter(
    ([key, property]) => schema.required?.includes(key) || property.const !== undefined,
  );
  const drafts = needed.map(([key, property]) => [key, draftOf(property)]);
  return Object.fromEntries(drafts.filter(([, draft]) => draft !== undefined));
}

/** A list's item or a union's option needs some value to exist at all. */
export function blankOf(schema: Schema): Json {
  const draft = draftOf(schema);
  if (draft !== undefined) return draft;
  if (schema.type === 'boolean') return false;
  return schema.type === 'number' || schema.type === 'integer' ? (schema.minimum ?? 0) : '';
}

/** Changes to another option of a union, and keeps what the two have in common, such as a store and a key. */
export function switchOption(option: Schema, value: Json | undefined): Json {
  const blank = blankOf(option);
  if (!isObject(blank)) return blank;
  const kept = Object.entries(isObject(value) ? value : {}).filter(([key, child]) => {
    const property = childSchema(option, key);
    return property && property.const === undefined && (property.enum?.includes(child) ?? true);
  });
  // Without its required keys, a draft could not be told from another option's.
  const marks = (option.required ?? []).filter((key) => childSchema(option, key)?.field === 'expression');
  return { ...Object.fromEntries(marks.map((key) => [key, ''])), ...blank, ...Object.fromEntries(kept) };
}

export function isShown(schema: Schema, key: string, value: JsonObject): boolean {
  const { shownWhen = {}, shownWith, hiddenWith } = childSchema(schema, key) ?? {};
  const isFilled = (other: string) => ![undefined, '', false].includes(ownValue(value, other) as undefined);
  if ((shownWith && !isFilled(shownWith)) || (hiddenWith && isFilled(hiddenWith))) return false;
  return Object.entries(shownWhen).every(([other, allowed]) => {
    const current = ownValue(value, other) ?? childSchema(schema, other)?.default ?? null;
    return allowed.includes(current) && isShown(schema, other, value);
  });
}

/** Sets or clears a property, and drops those that this hides: nobody could see them to mend them. */
export function withProperty(schema: Schema, value: JsonObject, key: string, child: Json | undefined) {
  const changed = { ...value, [key]: child } as JsonObject;
  const becameHidden = (name: string) => isShown(schema, name, value) && !isShown(schema, name, changed);
  const kept = Object.entries(changed).filter(([name, each]) => each !== undefined && !becameHidden(name));
  return Object.fromEntries(kept) as JsonObject;
}
