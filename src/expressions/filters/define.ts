import type { Json } from '../../core/json.js';
import type { Value } from '../values.js';

/** Checks and converts a filter's input or one of its arguments. */
export interface Parameter<T> {
  read(value: Json): T;
  /** Without this, the filter does not run on unresolved or null, and its result is missing too. */
  readMissing?(value: null | undefined): T;
}

type ParametersOf<Values> = { [Index in keyof Values]: Parameter<Values[Index]> };

/** One way to call a filter. */
export interface Signature {
  input: Parameter<unknown>;
  /** The last one stands for any further arguments. */
  parameters: readonly Parameter<unknown>[];
  fewest: number;
  most: number;
  apply(input: unknown, ...args: unknown[]): Value;
}

export interface Filter {
  /** How it is written after the bar. A question mark follows an optional argument. */
  usage: string;
  description: string;
  signatures: readonly Signature[];
}

interface Declaration<Input, Needed extends unknown[], Optional extends unknown[]> {
  input: Parameter<Input>;
  required?: ParametersOf<Needed>;
  optional?: ParametersOf<Optional>;
  /** The last parameter may be given any number of times. */
  repeats?: true;
  apply: NoInfer<(input: Input, ...args: [...Needed, ...Partial<Optional>]) => Value>;
}

export function signature<Input, Needed extends unknown[] = [], Optional extends unknown[] = []>(
  declaration: Declaration<Input, Needed, Optional>,
): Signature {
  const required: readonly Parameter<unknown>[] = declaration.required ?? [];
  const parameters = [...required, ...(declaration.optional ?? [])];
  return {
    input: declaration.input,
    parameters,
    fewest: required.length,
    most: declaration.repeats ? Number.POSITIVE_INFINITY : parameters.length,
    apply: declaration.apply as Signature['apply'],
  };
}

export function defineFilter<Input, Needed extends unknown[] = [], Optional extends unknown[] = []>(
  declaration: { usage: string; description: string } & Declaration<Input, Needed, Optional>,
): Filter {
  return {
    usage: declaration.usage,
    description: declaration.description,
    signatures: [signature(declaration)],
  };
}
