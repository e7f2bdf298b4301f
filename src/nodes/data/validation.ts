import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { defineNode, type Result } from '../../engine/node.js';
import type { StepContext } from '../../engine/step-context.js';
import { aiConfig, aiMode } from './validation/ai.js';
import { endpointConfig, endpointMode } from './validation/endpoint.js';
import type { Finding, Mode, Verdict } from './validation/mode.js';
import { rulesConfig, rulesMode } from './validation/rules.js';
import { schemaConfig, schemaMode } from './validation/schema.js';
import { scriptConfig, scriptMode } from './validation/script.js';

const MOST_RECORDED = 1000;
const MOST_IN_MESSAGE = 10;

const config = z.discriminatedUnion('mode', [
  rulesConfig,
  schemaConfig,
  endpointConfig,
  scriptConfig,
  aiConfig,
]);

type Config = z.output<typeof config>;

const MODES: Record<Config['mode'], Mode<Config>> = {
  rules: rulesMode,
  schema: schemaMode,
  endpoint: endpointMode,
  script: scriptMode,
  ai: aiMode,
};

function failure(errors: Finding[]): SheafError {
  const listed = errors
    .slice(0, MOST_IN_MESSAGE)
    .map(({ path, message }) => (message.includes(path) ? message : `${path}: ${message}`))
    .map((sentence) => (/[.!?]$/.test(sentence) ? sentence : `${sentence}.`));
  if (errors.length > listed.length) listed.push(`There are ${errors.length - listed.length} more.`);
  return new SheafError('validation_failed', `Validation failed: ${listed.join(' ')}`, {
    metadata: { valid: false, errors: errors.slice(0, MOST_RECORDED) },
  });
}

function conclude({ errors, metadata, credits }: Verdict, { config, input }: StepContext<Config>): Result {
  const valid = errors.length === 0;
  if (!valid && config.onFail === 'fail') throw failure(errors);
  const overflow = errors.length > MOST_RECORDED ? { errorCount: errors.length } : undefined;
  return {
    payload: input,
    metadata: { valid, errors: errors.slice(0, MOST_RECORDED), ...overflow, ...metadata },
    credits,
  };
}

export const validationNode = defineNode<Config, unknown>({
  type: 'validation',
  kind: 'outside',
  category: 'action',
  label: 'Validation',
  description: 'Checks its input and passes it on. The metadata is {valid, errors: [{path, message}]}.',
  inDryRun:
    'The request to an endpoint is shown and not made, and the data passes. A model is asked as usual.',
  config,
  check: (config) => MODES[config.mode].check?.(config) ?? [],
  prepare(context) {
    const mode = MODES[context.config.mode];
    return 'prepare' in mode ? mode.prepare(context) : null;
  },
  shortcut(request, context) {
    const mode = MODES[context.config.mode];
    if ('judge' in mode) return conclude(mode.judge(context), context);
    const shown = context.run.dryRun ? mode.shownInDryRun?.(request) : undefined;
    return shown && conclude({ errors: [], metadata: { dryRun: true, ...shown } }, context);
  },
  async perform(request, context) {
    const mode = MODES[context.config.mode];
    if ('judge' in mode) return (step) => conclude(mode.judge(step), step);
    const verdict = await mode.perform(request, context);
    return (step) => conclude(verdict, step);
  },
});
