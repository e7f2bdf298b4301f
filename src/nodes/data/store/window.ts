import { z } from 'zod';
import { LIMITS } from '../../../core/limits.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { textTemplate } from '../../../definition/fields.js';
import type { Scope } from '../../../expressions/scope.js';
import type { Template } from '../../../expressions/template.js';
import {
  ALL_TIME,
  rangeWindow,
  relativeWindow,
  type TimeRange,
  WINDOW_UNITS,
} from '../../../stores/window.js';
import { isSet } from './fields.js';

export const windowField = z
  .strictObject({
    amount: z
      .int()
      .min(1)
      .max(LIMITS.windowAmount)
      .optional()
      .meta({ title: 'Amount', description: 'How many units back from now.' }),
    unit: z.enum(WINDOW_UNITS).optional().meta({ title: 'Unit', description: 'Months are calendar months.' }),
    from: textTemplate({ title: 'From', description: 'A UTC time or a date, included.' }).optional(),
    to: textTemplate({
      title: 'To',
      description: 'A UTC time, included, or a date, which covers that whole day.',
    }).optional(),
  })
  .optional()
  .meta({
    title: 'Window',
    description: 'Only entries written in this time: amount and unit, or from and to.',
  });

type Window = z.infer<typeof windowField>;

export function* windowFaults(window: Window): Generator<ConfigFault> {
  if (!window) return;
  const { amount, unit, from, to } = window;
  const relative = amount !== undefined || unit !== undefined;
  if (relative === (isSet(from) || isSet(to))) {
    yield { path: ['window'], message: 'must have either amount and unit, or from and to' };
  } else if (relative && (amount === undefined || unit === undefined)) {
    yield { path: ['window', amount === undefined ? 'amount' : 'unit'], message: 'is required' };
  }
}

export function renderWindow(window: Window, scope: Scope, now: number): TimeRange {
  if (!window) return ALL_TIME;
  if (window.amount !== undefined && window.unit) return relativeWindow(window.amount, window.unit, now);
  // A bound that did not resolve must not quietly open the window.
  const bound = (template: Template | undefined, field: string) =>
    isSet(template) ? template.renderIdentity(scope, field) : undefined;
  return rangeWindow(bound(window.from, 'window.from'), bound(window.to, 'window.to'));
}
