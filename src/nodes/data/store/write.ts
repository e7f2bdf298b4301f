import { z } from 'zod';
import { SheafError } from '../../../core/errors.js';
import type { Json, JsonObject, Path } from '../../../core/json.js';
import { formatPath } from '../../../core/path.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { objectTemplate, textTemplate } from '../../../definition/fields.js';
import type { Result } from '../../../engine/node.js';
import type { StepContext } from '../../../engine/step-context.js';
import type { Gap } from '../../../expressions/template.js';
import { checkedValue } from '../../../stores/checks.js';
import { applyWrite, type SeriesWrite } from '../../../stores/series-write.js';
import type { StoreWriter } from '../../../stores/store.js';
import { countMatching, entryExists } from '../../../stores/writes.js';
import {
  blankKey,
  isSet,
  keyField,
  NOT_SAVED,
  renderEntryId,
  renderKey,
  reservedProperties,
  storeField,
} from './fields.js';

export const setConfig = z.strictObject({
  mode: z.literal('set').meta({ title: 'Set' }),
  store: storeField,
  key: keyField,
  entryId: textTemplate({
    title: 'Entry ID',
    description: 'Names one entry under the key, which a later write replaces. Leave it out to append.',
  }).optional(),
  ifExists: z.enum(['replace', 'fail']).default('replace').meta({
    title: 'If entry exists',
    description: 'With fail, the first write of an entry ID stands and a later one fails its step.',
    shownWith: 'entryId',
  }),
  value: objectTemplate({
    title: 'Value',
    description: "An object that fits the store's schema, of up to 256 KB.",
  }),
  failOnNull: z.boolean().default(false).meta({
    title: 'Fail on null value',
    description: 'Fails the step if a token does not resolve, or any part of the value is null or blank.',
  }),
});

export const deleteConfig = z.strictObject({
  mode: z.literal('delete').meta({ title: 'Delete' }),
  store: storeField,
  key: keyField,
  target: z
    .enum(['one', 'all'])
    .meta({ title: 'Target', description: 'One entry by its ID, or everything under the key.' }),
  entryId: textTemplate({
    title: 'Entry ID',
    description: 'The entry to delete.',
    shownWhen: { target: ['one'] },
  }).optional(),
});

type SetConfig = z.infer<typeof setConfig>;
type DeleteConfig = z.infer<typeof deleteConfig>;

export function* writeFaults(config: SetConfig | DeleteConfig): Generator<ConfigFault> {
  yield* blankKey(config.key);
  if (config.mode === 'set') {
    yield* reservedProperties('value', config.value);
    if (config.ifExists === 'fail' && !isSet(config.entryId))
      yield { path: ['ifExists'], message: 'needs an entryId to look for' };
  } else if (config.target === 'one' && !isSet(config.entryId)) {
    yield { path: ['entryId'], message: 'is required to delete one entry' };
  }
}

export async function set(
  context: StepContext<unknown>,
  config: SetConfig,
  writer: StoreWriter,
): Promise<Result> {
  await context.recallFirstTry();
  const { scope } = context;
  const [key, entryId] = [renderKey(config.key, scope), renderEntryId(config.entryId, scope)];
  const gaps: Gap[] = [];
  const rendered = config.value.render(scope, gaps);
  if (config.failOnNull) refuseEmptyParts(rendered, gaps);
  const value = checkedValue(rendered, writer.store, gaps);
  const metadata = identity(writer, key, entryId);
  if (context.run.dryRun) {
    const conflicts =
      config.ifExists === 'fail' && entryId !== null && (await countMatching(writer, key, entryId)) > 0;
    if (conflicts) throw entryExists(key, entryId);
    return { payload: true, metadata: { ...metadata, ...NOT_SAVED, value } };
  }
  const written = await write(context, writer, { key, entryId, value, ifExists: config.ifExists });
  return { payload: written !== undefined, metadata };
}

export async function remove(
  context: StepContext<unknown>,
  config: DeleteConfig,
  writer: StoreWriter,
): Promise<Result> {
  const key = renderKey(config.key, context.scope);
  const entryId = config.target === 'one' ? renderEntryId(config.entryId, context.scope) : null;
  const metadata = identity(writer, key, entryId);
  if (context.run.dryRun)
    return { payload: await countMatching(writer, key, entryId), metadata: { ...metadata, ...NOT_SAVED } };
  return {
    payload: (await write(context, writer, { key, entryId, value: null, ifExists: 'replace' })) ?? 0,
    metadata,
  };
}

export function identity({ store }: StoreWriter, key: string, entryId: string | null): JsonObject {
  return entryId === null ? { id: store.id, key } : { id: store.id, key, entryId };
}

function write(
  context: StepContext<unknown>,
  writer: StoreWriter,
  change: Omit<SeriesWrite, 'storeId' | 'fingerprint'>,
) {
  const { key, entryId, value, ifExists } = change;
  const storeId = writer.store.id;
  // A retry never conflicts with its own entry, even if its value has changed since.
  const fingerprint = context.fingerprint([storeId, key, entryId, ifExists === 'fail' ? ifExists : value]);
  const seriesWrite = { storeId, key, entryId, value, ifExists, fingerprint };
  if (context.held) return context.held.hold(writer, seriesWrite);
  const { id: runId, chainId } = context.run;
  return applyWrite(writer, seriesWrite, { runId, chainId });
}

function refuseEmptyParts(value: Json, [gap]: Gap[]): void {
  const [empty] = emptyLeaves(value, []);
  if (!gap && !empty) return;
  const reason = gap
    ? `the reference ${gap.token} did not resolve`
    : `'${formatPath(empty ?? [])}' resolved to a null or empty value`;
  throw new SheafError('null_value', `Nothing was stored, because failOnNull is on and ${reason}.`);
}

function* emptyLeaves(value: Json, path: Path): Generator<Path> {
  if (value === null || (typeof value === 'string' && value.trim() === '')) yield path;
  if (value === null || typeof value !== 'object') return;
  for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    yield* emptyLeaves(child, [...path, key]);
  }
}
