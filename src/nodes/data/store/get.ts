import { z } from 'zod';
import { SheafError } from '../../../core/errors.js';
import type { Json } from '../../../core/json.js';
import { LIMITS } from '../../../core/limits.js';
import { parsePath } from '../../../core/path.js';
import type { ConfigFault, Surroundings } from '../../../definition/descriptor.js';
import { literalText, textTemplate } from '../../../definition/fields.js';
import type { Result } from '../../../engine/node.js';
import type { StepContext } from '../../../engine/step-context.js';
import { type Entry, withIdentity } from '../../../stores/entry.js';
import { AGGREGATES, aggregate, entryById, lastEntries, latestEntry } from '../../../stores/series.js';
import type { StoreWriter } from '../../../stores/store.js';
import type { TimeRange } from '../../../stores/window.js';
import {
  blankKey,
  isSensitive,
  isSet,
  keyField,
  misspeltField,
  renderEntryId,
  renderKey,
  storeField,
} from './fields.js';
import { renderWindow, windowFaults, windowField } from './window.js';
import { identity } from './write.js';

export const getConfig = z.strictObject({
  mode: z.literal('get').meta({ title: 'Get' }),
  store: storeField,
  key: keyField,
  entryId: textTemplate({
    title: 'Entry ID',
    description: 'Reads only this entry, in place of an operation.',
  }).optional(),
  operation: z.enum(['latest', 'lastN', 'aggregate']).optional().meta({
    title: 'Operation',
    description: 'The newest entry, the newest n as a list, or a number worked out over the entries.',
    hiddenWith: 'entryId',
  }),
  n: z
    .int()
    .min(1)
    .max(LIMITS.lastN)
    .optional()
    .meta({
      title: 'N',
      description: 'How many entries lastN gives, newest first.',
      shownWhen: { operation: ['lastN'] },
    }),
  function: z
    .enum(AGGREGATES)
    .default('average')
    .meta({
      title: 'Aggregate function',
      description: 'With no values, total and count give 0 and the others null.',
      shownWhen: { operation: ['aggregate'] },
    }),
  valuePath: literalText({
    title: 'Value path',
    description:
      'Where the number is in each stored entry, such as items[0].price. Entries without one are skipped.',
    shownWhen: { operation: ['aggregate'], function: ['average', 'total', 'lowest', 'highest'] },
  }).optional(),
  window: windowField,
  failWhenNotFound: z.boolean().default(false).meta({
    title: 'Fail when not found',
    description: 'Fails the step if no entry matches.',
  }),
});

type GetConfig = z.infer<typeof getConfig>;

interface Found {
  payload: Json;
  found: boolean;
  count: number;
  truncated?: boolean;
}

export function* getFaults(config: GetConfig, surroundings: Surroundings): Generator<ConfigFault> {
  yield* blankKey(config.key);
  yield* windowFaults(config.window);
  if (isSet(config.entryId)) return;
  if (!config.operation)
    yield { path: ['operation'], message: 'is required, and must be one of: latest, lastN, aggregate' };
  if (config.operation === 'lastN' && config.n === undefined)
    yield { path: ['n'], message: 'is required for lastN' };
  if (config.operation !== 'aggregate' || config.function === 'count') return;
  const path = parsePath(config.valuePath?.trim() ?? '');
  if (!path) yield { path: ['valuePath'], message: 'must be a path, such as amount or items[0].price' };
  else if (isSensitive(surroundings, config.store, String(path[0]))) {
    yield {
      path: ['valuePath'],
      message: `names the sensitive field "${path[0]}", which cannot be aggregated`,
    };
  } else yield* misspeltField(surroundings, config.store, String(path[0]), 'valuePath');
}

export async function get(
  context: StepContext<unknown>,
  config: GetConfig,
  writer: StoreWriter,
): Promise<Result> {
  const { scope, now } = context;
  const [key, entryId] = [renderKey(config.key, scope), renderEntryId(config.entryId, scope)];
  const window = renderWindow(config.window, scope, now);
  const { payload, ...facts } =
    entryId === null
      ? await operate(writer, config, key, window)
      : single(await entryById(writer, key, entryId, window));
  if (config.failWhenNotFound && !facts.found) {
    const what = entryId === null ? 'No entry' : `No entry "${entryId}"`;
    const where = `under the key "${key}" in store "${writer.store.name}"${config.window ? ' within the window' : ''}`;
    throw new SheafError('entry_not_found', `${what} was found ${where}.`);
  }
  return { payload, metadata: Object.assign(identity(writer, key, entryId), facts) };
}

async function operate(
  writer: StoreWriter,
  config: GetConfig,
  key: string,
  window: TimeRange,
): Promise<Found> {
  if (config.operation === 'lastN') {
    const { entries, truncated } = await lastEntries(writer, key, config.n ?? 1, window);
    return {
      payload: entries.map(withIdentity),
      found: entries.length > 0,
      count: entries.length,
      truncated,
    };
  }
  if (config.operation === 'aggregate') {
    const path = parsePath(config.valuePath?.trim() ?? '') ?? [];
    const { value, found, count } = await aggregate(writer, key, { kind: config.function, path, window });
    return { payload: value, found, count };
  }
  return single(await latestEntry(writer, key, window));
}

function single(entry: Entry | undefined): Found {
  return entry
    ? { payload: withIdentity(entry), found: true, count: 1 }
    : { payload: null, found: false, count: 0 };
}
