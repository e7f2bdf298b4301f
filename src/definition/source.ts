import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, stringify, visit } from 'yaml';
import { messageOf } from '../core/errors.js';
import type { Json, Path } from '../core/json.js';
import type { WorkflowFile } from './file.js';
import type { Problem } from './problem.js';

export interface Source {
  /** Undefined if the text is not YAML or JSON. */
  value: Json | undefined;
  problems: Problem[];
  /** Adds to each problem the line that it is about. */
  locate(problems: Problem[]): Problem[];
}

const HINTS: Record<string, string | undefined> = {
  TAG_RESOLVE_FAILED: ' Put quotes around a value that starts with "!".',
  BLOCK_AS_IMPLICIT_KEY: ' Check the indentation, and put quotes around a value that holds ": ".',
};

/** Reads YAML, and so JSON too. */
export function readSource(text: string): Source {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    lineCounter,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  const lineAt = (offset: number) => lineCounter.linePos(offset).line;
  const problems: Problem[] = [];
  const report = (offset: number, message: string) => {
    const line = lineAt(offset);
    const known = problems.some((problem) => problem.line === line);
    if (!known) problems.push({ node: null, field: null, path: [], line, message });
  };

  mendCommonSlips(document, report);
  for (const error of [...document.errors, ...document.warnings])
    report(error.pos[0], `${error.message}.${HINTS[error.code] ?? ''}`);
  let value: Json | undefined;
  try {
    if (problems.length === 0) value = document.toJS();
  } catch (error) {
    report(0, `${messageOf(error)}.`);
  }
  const locate = (found: Problem[]) =>
    found
      .map((problem) => ({ ...problem, line: problem.line ?? lineAt(offsetOf(document, problem.path)) }))
      .sort((a, b) => a.line - b.line);
  return { value, problems, locate };
}

/** Things that are legal YAML, but never what the author meant. */
function mendCommonSlips(document: Document, report: (offset: number, message: string) => void): void {
  visit(document, {
    Pair(_, pair) {
      if (!isMap(pair.key)) return;
      report(
        pair.key.range?.[0] ?? 0,
        'Put quotes around a value that starts with {{, or YAML reads it as an object.',
      );
    },
    Scalar(_, scalar) {
      if (typeof scalar.value !== 'number' || scalar.source === undefined) return;
      const wouldLoseDigits = /^0\d+$/.test(scalar.source) || /^\d{16,}$/.test(scalar.source);
      if (wouldLoseDigits && String(scalar.value) !== scalar.source) scalar.value = scalar.source;
      else if (!Number.isFinite(scalar.value))
        report(scalar.range?.[0] ?? 0, `${scalar.source} is not a usable number.`);
    },
  });
}

/** Where the path's last key is written, or failing that the nearest key above it. */
function offsetOf(document: Document, path: Path): number {
  for (let length = path.length; length > 0; length--) {
    const parent = document.getIn(path.slice(0, length - 1), true);
    const key = String(path[length - 1]);
    const found = isMap(parent)
      ? parent.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === key)?.key
      : document.getIn(path.slice(0, length), true);
    if (isNode(found) && found.range) return found.range[0];
  }
  return 0;
}

export function writeSource(file: WorkflowFile, format: 'yaml' | 'json'): string {
  if (format === 'json') return `${JSON.stringify(file, null, 2)}\n`;
  return stringify(file, { lineWidth: 0, aliasDuplicateObjects: false });
}
