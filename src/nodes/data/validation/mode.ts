import { z } from 'zod';
import { isObject, type Json, type JsonObject } from '../../../core/json.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import type { OutsideContext } from '../../../engine/outside-context.js';
import type { StepContext } from '../../../engine/step-context.js';
import { textOf } from '../../../expressions/template.js';

/** The path is empty where the finding is about the data as a whole. */
export type Finding = { path: string; message: string };

export interface Verdict {
  /** None means that the data is valid. */
  errors: Finding[];
  /** Goes beside `valid` and `errors`. */
  metadata?: JsonObject;
  credits?: number;
}

/** A mode either judges inside the transaction, or renders a request and judges outside it. */
export type Mode<Config, Request = unknown> = { check?(config: Config): Iterable<ConfigFault> } & (
  | { judge(context: StepContext<Config>): Verdict }
  | {
      prepare(context: StepContext<Config>): Request | Promise<Request>;
      /** What to show in a dry run, if the request must not be made in one. The data then passes. */
      shownInDryRun?(request: Request): JsonObject;
      perform(request: Request, context: OutsideContext<Config>): Promise<Verdict>;
    }
);

export function modeConfig<Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  label: { title: string; description: string },
  shape: Shape,
) {
  return z.strictObject({
    mode: z.literal(name).meta(label),
    ...shape,
    onFail: z.enum(['fail', 'warn']).default('fail').meta({
      title: 'When it is not valid',
      description: 'Fail the step, or go on with the errors in its metadata, where a Review finds them.',
    }),
  });
}

function toFinding(given: Json): Finding {
  if (!isObject(given)) return { path: '', message: textOf(given) };
  return { path: textOf(given.path), message: textOf(given.message ?? given) };
}

/** Reads true, false, a list of errors, or `{valid, errors}`. Anything else is no verdict, and never a pass. */
export function findingsIn(answer: Json): Finding[] | undefined {
  if (Array.isArray(answer)) return answer.map(toFinding);
  const { valid, errors, message }: JsonObject = isObject(answer) ? answer : { valid: answer };
  if (typeof valid !== 'boolean') return undefined;
  if (valid) return [];
  const findings = [errors ?? []].flat().map(toFinding);
  return findings.length > 0 ? findings : [toFinding(message ?? 'The data is not valid.')];
}
