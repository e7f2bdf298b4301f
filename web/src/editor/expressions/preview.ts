import { SheafError } from '../../../../src/core/errors.js';
import type { Json } from '../../../../src/core/json.js';
import { compileExpression } from '../../../../src/expressions/expression.js';
import type { Scope } from '../../../../src/expressions/scope.js';
import { compileTemplate, type Gap } from '../../../../src/expressions/template.js';

/** What an expression at one place can see: real values where there was a run, and otherwise their shape. */
export interface Sample extends Scope {
  roots: readonly string[];
  /** Whether a root's value comes from a run or a mock. */
  isReal(root: string): boolean;
}

export interface Preview {
  text: string;
  /** Undefined if it did not resolve, or failed. */
  value?: Json;
}

export function brief(value: Json, longest: number): string {
  const text = JSON.stringify(value);
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}

/** What a field gives on the last run. Undefined if it is plain text, does not parse, or has no data to go by. */
export function previewOf(
  source: Json,
  kind: 'template' | 'expression',
  sample: Sample,
): Preview | undefined {
  try {
    const compiled = kind === 'template' ? compileTemplate(source) : compileExpression(String(source));
    const { references } = compiled;
    if (references.length === 0 || !references.every(({ root }) => sample.isReal(root))) return undefined;
    const gaps: Gap[] = [];
    const value = 'render' in compiled ? compiled.render(sample, gaps) : compiled.evaluate(sample);
    if (value !== undefined && gaps.length === 0) return { text: brief(value, 200), value };
    return { text: `${gaps[0]?.token ?? 'It'} did not resolve` };
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    return error.code === 'invalid_expression' ? undefined : { text: error.message };
  }
}
