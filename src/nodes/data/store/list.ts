import { z } from 'zod';
import { type JsonObject, ownValue } from '../../../core/json.js';
import { parsePath, valueAt } from '../../../core/path.js';
import { objectTemplate, textTemplate } from '../../../definition/fields.js';
import type { Result } from '../../../engine/node.js';
import type { StepContext } from '../../../engine/step-context.js';
import { equal } from '../../../expressions/operators.js';
import { checkedKey } from '../../../stores/checks.js';
import { type Entry, withIdentity } from '../../../stores/entry.js';
import { listEntries } from '../../../stores/listing.js';
import type { StoreWriter } from '../../../stores/store.js';
import { isSet, storeField } from './fields.js';
import { renderWindow, windowField } from './window.js';

export const listConfig = z.strictObject({
  mode: z.literal('list').meta({ title: 'List' }),
  store: storeField,
  keyPrefix: textTemplate({ title: 'Key prefix', description: 'Only keys that start with this.' }).optional(),
  where: objectTemplate({
    title: 'Where',
    description: 'Only entries whose fields equal these values.',
  }).optional(),
  window: windowField,
});

export async function list(
  context: StepContext<unknown>,
  config: z.infer<typeof listConfig>,
  writer: StoreWriter,
): Promise<Result> {
  const { scope, now } = context;
  const keyPrefix = isSet(config.keyPrefix)
    ? checkedKey(config.keyPrefix.renderIdentity(scope, 'keyPrefix'))
    : undefined;
  const filter = { keyPrefix, window: renderWindow(config.window, scope, now) };
  const entries = await listEntries(
    writer,
    filter,
    matcher((config.where?.render(scope) ?? {}) as JsonObject),
  );
  const metadata = {
    id: writer.store.id,
    key: keyPrefix ?? null,
    found: entries.length > 0,
    count: entries.length,
  };
  return { payload: entries.map(withIdentity), metadata };
}

function matcher(where: JsonObject): (entry: Entry) => boolean {
  const conditions = Object.entries(where).map(([field, wanted]) => ({
    field,
    path: parsePath(field) ?? [field],
    wanted,
  }));
  return (entry) => {
    const value = withIdentity(entry);
    return conditions.every(({ field, path, wanted }) =>
      equal(ownValue(value, field) ?? valueAt(value, path), wanted),
    );
  };
}
