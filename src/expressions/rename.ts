import { parseExpression, parseToken } from './parser.js';
import { Problem } from './problems.js';
import { type Root, rootsOf } from './syntax.js';

/** A draft may hold text that does not parse yet. That text is left as it is. */
function unlessInvalid<T>(parse: () => T): T | undefined {
  try {
    return parse();
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

function rootsInTemplate(source: string): Root[] {
  const roots: Root[] = [];
  let start = source.indexOf('{{');
  while (start !== -1) {
    const token = unlessInvalid(() => parseToken(source, start));
    if (token) roots.push(...rootsOf(token.syntax));
    start = source.indexOf('{{', token?.end ?? start + 2);
  }
  return roots;
}

/** Changes references to the root `from`, and not a field, a filter or text that is spelled the same. */
export function renameRoot(
  source: string,
  from: string,
  to: string,
  kind: 'template' | 'expression',
): string {
  const roots =
    kind === 'template' ? rootsInTemplate(source) : unlessInvalid(() => rootsOf(parseExpression(source)));
  let renamed = '';
  let at = 0;
  for (const { name, start } of roots ?? []) {
    if (name !== from) continue;
    renamed += source.slice(at, start) + to;
    at = start + from.length;
  }
  return renamed + source.slice(at);
}
