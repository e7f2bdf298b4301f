import { z } from 'zod';
import { isoTime } from '../../core/clock.js';
import { LIMITS } from '../../core/limits.js';
import { literalText } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { rowsMissing } from '../../stores/row-lists.js';
import { latestEntry } from '../../stores/series.js';
import { blankKey, isSensitive, keyField, misspeltField, renderKey, storeField } from './store/fields.js';

const byKey = z.strictObject({
  mode: z.literal('by_key').optional().meta({ title: 'By key' }),
  store: storeField,
  key: keyField,
});

const queue = z.strictObject({
  mode: z.literal('list').meta({ title: 'Rows missing a field' }),
  store: storeField,
  missingField: literalText({
    title: 'Missing field',
    description: 'Gives the rows where this field is absent or null. Empty text counts as a value.',
  }),
  batchSize: z.int().min(1).max(LIMITS.queueBatch).default(50).meta({
    title: 'Batch size',
    description: 'How many rows at most, by key.',
  }),
});

export const getFromStoreNode = defineNode({
  type: 'getFromStore',
  kind: 'local',
  category: 'action',
  label: 'Get from store',
  description:
    "Reads a store as a table, where a row is a key's newest entry. By key it gives {found, key, data, updated_at}, and a miss is no failure. As a work queue it gives {rows, count}.",
  config: z.discriminatedUnion('mode', [byKey, queue]),
  *check(config, surroundings) {
    if (config.mode !== 'list') yield* blankKey(config.key);
    else if (config.missingField.trim() === '')
      yield { path: ['missingField'], message: 'must not be blank' };
    else if (isSensitive(surroundings, config.store, config.missingField)) {
      yield {
        path: ['missingField'],
        message: `names the sensitive field "${config.missingField}", which cannot be searched`,
      };
    } else yield* misspeltField(surroundings, config.store, config.missingField, 'missingField');
  },
  async run(context) {
    const { config, scope } = context;
    const writer = await context.openStore(config.store);
    const metadata = { id: writer.store.id };
    if (config.mode === 'list') {
      const rows = await rowsMissing(writer, config.missingField, config.batchSize, context.run.dryRun);
      return {
        payload: { rows: rows.map(({ key, value }) => ({ key, data: value })), count: rows.length },
        metadata,
      };
    }
    const key = renderKey(config.key, scope);
    const row = await latestEntry(writer, key);
    const payload = {
      found: row !== undefined,
      key,
      data: row?.value ?? null,
      updated_at: row ? isoTime(row.writtenAt) : null,
    };
    return { payload, metadata: { ...metadata, key } };
  },
});
