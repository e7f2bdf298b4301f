import { z } from 'zod';
import { checkedJson } from '../../core/payload.js';
import { objectOrTokenTemplate } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import type { Gap } from '../../expressions/template.js';
import { dropReceipt, writeOnce } from '../../stores/receipts.js';
import { previewRow, ROW_MODES, saveRow } from '../../stores/rows.js';
import { latestEntry } from '../../stores/series.js';
import { blankKey, keyField, NOT_SAVED, renderKey, reservedProperties, storeField } from './store/fields.js';

export const saveToStoreNode = defineNode({
  type: 'saveToStore',
  kind: 'local',
  category: 'action',
  label: 'Save to store',
  description:
    "Writes a key's row in one atomic step, and gives {key, data, created}. It commits with its step, in a loop too.",
  inDryRun: 'Gives the row as it would be, and saves nothing.',
  config: z.strictObject({
    store: storeField,
    key: keyField,
    data: objectOrTokenTemplate({ title: 'Data', description: 'The fields to write.' }),
    mode: z.enum(ROW_MODES).default('merge').meta({
      title: 'Mode',
      description:
        'merge sets the fields given. replace drops the others. insert writes only if the key is new. increment adds to numbers, starting from 0.',
    }),
  }),
  *check({ key, data }) {
    yield* blankKey(key);
    yield* reservedProperties('data', data);
  },
  async run(context) {
    await context.recallFirstTry();
    const { config, scope, run } = context;
    const writer = await context.openStore(config.store);
    const key = renderKey(config.key, scope);
    const gaps: Gap[] = [];
    const write = { key, data: config.data.render(scope, gaps), mode: config.mode, runId: run.id, gaps };
    checkedJson({ data: write.data }, 'The row');
    const metadata = { id: writer.store.id, key };
    if (run.dryRun)
      return {
        payload: { key, ...(await previewRow(writer, write)) },
        metadata: { ...metadata, ...NOT_SAVED },
      };

    // An insert stakes a claim on its key, whatever its data. A retry of the run that won has still won.
    const isClaim = config.mode === 'insert';
    const fingerprint = context.fingerprint([metadata.id, key, isClaim ? null : write.data]);
    const receipt = { chainId: run.chainId, fingerprint };
    const saved = await writeOnce(context.tx, receipt, () => saveRow(writer, write));
    if (isClaim && saved?.result.created === false) await dropReceipt(context.tx, receipt);
    if (saved) return { payload: { key, ...saved.result }, metadata };
    const data = (await latestEntry(writer, key))?.value ?? null;
    return { payload: { key, data, created: isClaim }, metadata: { ...metadata, repeated: true } };
  },
});
