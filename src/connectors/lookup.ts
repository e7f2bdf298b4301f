import type { JsonObject } from '../core/json.js';
import type { Books, Entity } from './books.js';
import { NEUTRAL_FIELDS } from './neutral.js';
import { isEmpty, sameText } from './values.js';

/** Every record that has all the values of `where`. A list stands for any of its items. */
export async function lookUp(books: Books, entity: Entity, where: JsonObject): Promise<JsonObject[]> {
  const conditions = Object.entries(where).map(([field, value]) => ({
    field,
    value,
    choices: [value].flat().filter((choice) => !isEmpty(choice)),
  }));
  // A value that the document did not have must match nothing, rather than everything.
  if (conditions.some(({ choices }) => choices.length === 0)) return [];
  const neutralFields = entity.neutral ? ['id', 'name', ...NEUTRAL_FIELDS[entity.neutral]] : [];
  const filters = conditions.map(({ field, value, choices }) => {
    const wanted = Array.isArray(value) ? choices : value;
    return neutralFields.includes(field) ? books.filterFor(entity, field, wanted) : { [field]: wanted };
  });
  const leftOver = conditions.filter((_, index) => !filters[index]);
  const records = await books.find(entity, Object.assign({}, ...filters));
  if (leftOver.length === 0) return records;
  return records.filter((record) => {
    const shown = books.shown(entity, record);
    return leftOver.every(({ field, choices }) => choices.some((choice) => sameText(shown[field], choice)));
  });
}
