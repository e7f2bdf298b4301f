import { numberText } from '../../core/decimal.js';
import type { Json, JsonObject } from '../../core/json.js';
import { invalidData } from '../faults.js';
import { isGuid } from './vocabulary.js';

const TEXT_FIELD = /(number|code|name)$/i;
/** Business Central stores these in upper case. */
const CODE_FIELD =
  /^(number|code|(vendor|customer|order|vendorInvoice|vendorCreditMemo|externalDocument)Number)$/;
const TIME = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:\d\d))?$/;

/** OData wants to be told a value's type, and the field's name is all there is to go by. */
function literal(field: string, value: Json): string {
  if (typeof value === 'object') {
    throw invalidData('A value to look for must be text, a number, true or false, or a list of those.');
  }
  const text = typeof value === 'number' ? numberText(value) : String(value);
  const isBare =
    typeof value === 'string'
      ? (/(^id|Id)$/.test(field) && isGuid(value)) || (/date/i.test(field) && TIME.test(value))
      : !TEXT_FIELD.test(field);
  if (isBare) return text;
  return `'${(CODE_FIELD.test(field) ? text.trim().toUpperCase() : text).replaceAll("'", "''")}'`;
}

export function filterOf(where: JsonObject): string {
  const conditions = Object.entries(where).map(([field, value]) => {
    if (!/^[a-z]\w*$/i.test(field))
      throw invalidData(`"${field}" is not the name of a Business Central field.`);
    const choices = (Array.isArray(value) ? value : [value]).map(
      (choice) => `${field} eq ${literal(field, choice)}`,
    );
    return choices.length === 1 ? choices[0] : `(${choices.join(' or ')})`;
  });
  return conditions.join(' and ');
}
