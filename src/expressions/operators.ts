import { add, divide, multiply, remainder, subtract } from '../core/decimal.js';
import { isObject } from '../core/json.js';
import { Problem, shown } from './problems.js';
import { limited, limitedText } from './size.js';
import type { Arithmetic, Comparison } from './syntax.js';
import { isEmpty, isMissing, numericValue, requireNumber, textOf, type Value } from './values.js';

export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (isMissing(a) || isMissing(b)) return isMissing(a) && isMissing(b);
  if (typeof a === 'number' || typeof b === 'number') return numericValue(a) === numericValue(b);
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => equal(item, b[index]));
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && equal(a[key], b[key]))
  );
}

/** An amount that cannot be read fails: `total > 1000` being false would skip the approval that it guards. */
function ordering(holds: <T extends string | number>(a: T, b: T) => boolean) {
  return (a: Value, b: Value): boolean => {
    if (typeof a === 'string' && typeof b === 'string') return holds(a, b);
    return !isEmpty(a) && !isEmpty(b) && holds(requireNumber(a), requireNumber(b));
  };
}

export const COMPARISONS: Record<Comparison, (a: Value, b: Value) => boolean> = {
  '==': equal,
  '!=': (a, b) => !equal(a, b),
  '<': ordering((a, b) => a < b),
  '<=': ordering((a, b) => a <= b),
  '>': ordering((a, b) => a > b),
  '>=': ordering((a, b) => a >= b),
};

function plus(a: Value, b: Value): Value {
  if (isMissing(a) || isMissing(b)) return undefined;
  const x = numericValue(a);
  const y = numericValue(b);
  if (x !== undefined && y !== undefined) return add(x, y);
  if (Array.isArray(a) && Array.isArray(b)) return limited([...a, ...b]);
  const hasText = typeof a === 'string' || typeof b === 'string';
  if (!hasText && (typeof a === 'object' || typeof b === 'object')) {
    throw new Problem(`Cannot add ${shown(a)} and ${shown(b)}. Pick a field, or total a list with "sum".`);
  }
  return limitedText(textOf(a) + textOf(b));
}

function arithmetic(calculate: (a: number, b: number) => number) {
  return (a: Value, b: Value): Value =>
    isEmpty(a) || isEmpty(b) ? undefined : calculate(requireNumber(a), requireNumber(b));
}

export const ARITHMETIC: Record<Arithmetic, (a: Value, b: Value) => Value> = {
  '+': plus,
  '-': arithmetic(subtract),
  '*': arithmetic(multiply),
  '/': arithmetic(divide),
  '%': arithmetic(remainder),
};
