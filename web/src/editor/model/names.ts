import { NAME_PATTERN } from '../../../../src/definition/file.js';
import { BUILT_IN_ROOTS, LITERAL_NAMES } from '../../../../src/expressions/scope.js';

interface Taken {
  has(name: string): boolean;
}

export function nameFault(name: string, taken: Taken): string | undefined {
  if (!NAME_PATTERN.test(name)) return 'Start with a letter, and use only letters, digits and _.';
  if (BUILT_IN_ROOTS.includes(name) || LITERAL_NAMES.includes(name)) {
    return `"${name}" already has a meaning in expressions.`;
  }
  return taken.has(name) ? `Another node is named "${name}".` : undefined;
}

export function freeName(wanted: string, taken: Taken): string {
  if (!nameFault(wanted, taken)) return wanted;
  const stem = NAME_PATTERN.test(wanted) ? wanted.replace(/\d+$/, '') : 'node';
  let number = 2;
  while (taken.has(stem + number)) number++;
  return stem + number;
}
