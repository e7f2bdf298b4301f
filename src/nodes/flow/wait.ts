import { z } from 'zod';
import { isoTime } from '../../core/clock.js';
import { parseTimestamp } from '../../core/dates.js';
import { plainNumber } from '../../core/decimal.js';
import { SheafError } from '../../core/errors.js';
import { numberTemplate, textTemplate } from '../../definition/fields.js';
import { DEFAULT_PORT } from '../../definition/file.js';
import { defineNode } from '../../engine/node.js';
import type { StepContext } from '../../engine/step-context.js';
import { resumeSignal } from '../../runs/inbox.js';
import { LONGEST_WAIT_SECONDS, secondsFrom, timeoutSeconds } from './timeouts.js';

const configShape = z.strictObject({
  seconds: numberTemplate(z.number().min(0).max(LONGEST_WAIT_SECONDS), {
    title: 'Seconds',
    description: 'Waits this long.',
  }).optional(),
  until: textTemplate({
    title: 'Until',
    description: 'Waits until an ISO 8601 time. One with no zone is in UTC.',
  }).optional(),
  webhook: z.boolean().optional().meta({
    title: 'Until called',
    description:
      'Waits for a POST to run.resumeUrls.NAME or to the API, whose JSON body becomes the payload.',
  }),
  timeoutSeconds,
});

export const waitNode = defineNode({
  type: 'wait',
  kind: 'local',
  category: 'action',
  label: 'Wait',
  description:
    'Pauses the run for a time, or until it is called. A waiting run holds no memory and outlives a restart.',
  inDryRun: 'Passes straight through.',
  config: configShape,
  ports: ({ webhook }) => (webhook ? [DEFAULT_PORT, 'timeout'] : [DEFAULT_PORT]),
  resumable: ({ webhook }) => webhook === true,
  *check({ seconds, until, webhook, timeoutSeconds }) {
    if ([seconds, until, webhook].filter(Boolean).length !== 1) {
      yield { path: [], message: 'must have exactly one of seconds, until and webhook: true' };
    }
    if (timeoutSeconds !== undefined && !webhook)
      yield { path: ['timeoutSeconds'], message: 'is only for webhook: true' };
    if (until?.constant && !parseTimestamp(String(until.source))) {
      yield { path: ['until'], message: 'must be an ISO 8601 time, such as 2027-01-31T09:00:00Z' };
    }
  },
  run(context) {
    const { webhook } = context.config;
    const until = webhook ? secondsFrom(context.now, context.config.timeoutSeconds) : timerEnd(context);
    const metadata = { until: until === undefined ? null : isoTime(until) };
    if (context.run.dryRun) return { payload: context.input, metadata: { ...metadata, dryRun: true } };
    const signals = webhook ? [resumeSignal(context.node, context.position)] : undefined;
    return { wait: { until, signals, yieldsPlace: webhook, state: metadata.until }, metadata };
  },
  resume({ config, input }, { signals, state: until }) {
    if (signals) return { payload: signals[0] ?? {}, metadata: { until } };
    return { payload: input, metadata: { until }, port: config.webhook ? 'timeout' : DEFAULT_PORT };
  },
});

function timerEnd({ config, scope, now }: StepContext<z.infer<typeof configShape>>): number | undefined {
  if (config.until) {
    const text = config.until.renderIdentity(scope, 'until');
    const time = parseTimestamp(text.trim())?.time;
    if (time !== undefined) return time;
    throw new SheafError(
      'invalid_wait',
      `until is "${text}", not an ISO 8601 time such as 2027-01-31T09:00:00Z.`,
    );
  }
  const text = config.seconds?.renderIdentity(scope, 'seconds') ?? '';
  const seconds = plainNumber(text);
  if (seconds !== undefined && seconds >= 0 && seconds <= LONGEST_WAIT_SECONDS)
    return secondsFrom(now, seconds);
  throw new SheafError(
    'invalid_wait',
    `seconds is "${text}", not a number from 0 to ${LONGEST_WAIT_SECONDS}.`,
  );
}
