import { isObject } from '../../../core/json.js';
import { misspeltAs } from '../../../core/suggest.js';
import type { ConfigFault, Surroundings } from '../../../definition/descriptor.js';
import { resource, textTemplate } from '../../../definition/fields.js';
import { propertiesOf, RESERVED_PROPERTIES, sensitiveFields } from '../../../definition/store-declaration.js';
import type { Scope } from '../../../expressions/scope.js';
import type { Template } from '../../../expressions/template.js';
import { checkedEntryId, checkedKey } from '../../../stores/checks.js';

export const storeField = resource('store', { title: 'Store', description: 'Its name, slug or id.' });

export const keyField = textTemplate({ title: 'Key', description: 'Text of up to 256 characters.' });

/** What a dry run adds to the metadata of a write. */
export const NOT_SAVED = { dryRun: true, saved: false };

export function renderKey(key: Template, scope: Scope): string {
  return checkedKey(key.renderIdentity(scope, 'key'));
}

/** A field that was left blank is not set. One whose token resolves to nothing is an error. */
export function isSet(template: Template | undefined): template is Template {
  return template !== undefined && String(template.source).trim() !== '';
}

export function renderEntryId(entryId: Template | undefined, scope: Scope): string | null {
  return isSet(entryId) ? checkedEntryId(entryId.renderIdentity(scope, 'entryId')) : null;
}

export function* blankKey(key: Template): Generator<ConfigFault> {
  if (!isSet(key)) yield { path: ['key'], message: 'must not be blank' };
}

export function* reservedProperties(field: string, { source }: Template): Generator<ConfigFault> {
  for (const name of RESERVED_PROPERTIES) {
    if (isObject(source) && Object.hasOwn(source, name)) {
      yield {
        path: [field, name],
        message: 'is reserved: Sheaf adds it to every value. Give the property another name',
      };
    }
  }
}

export function isSensitive(surroundings: Surroundings, store: string, field: string): boolean {
  return sensitiveFields(surroundings.store(store)?.schema ?? {}).includes(field);
}

/** Entries may hold fields that the schema doesn't declare, so a misspelt one would quietly match nothing. */
export function* misspeltField(
  surroundings: Surroundings,
  store: string,
  field: string,
  setting: string,
): Generator<ConfigFault> {
  const meant = misspeltAs(field, Object.keys(propertiesOf(surroundings.store(store)?.schema ?? {})));
  if (meant)
    yield {
      path: [setting],
      message: `names "${field}", which the store's schema lacks. Did you mean "${meant}"? If not, add it to the schema`,
    };
}
