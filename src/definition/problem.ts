import { SheafError } from '../core/errors.js';
import type { Path } from '../core/json.js';
import { formatPath } from '../core/path.js';

/** One thing wrong with a workflow. */
export interface Problem {
  node: string | null;
  /** Within the node (`config.key`), or within the file if there is no node. */
  field: string | null;
  /** From the top of the file. */
  path: Path;
  line?: number;
  /** The file is sound here, but the workspace has no fitting store, connection or workflow for it. */
  unbound?: boolean;
  message: string;
}

/** Where a node is in its file. */
export interface Place {
  node: string | null;
  path: Path;
}

export const TOP_LEVEL: Place = { node: null, path: [] };

/** A message that starts in lower case continues the field's name: "must be a number". */
export function problemAt(place: Place, fieldPath: Path, message: string): Problem {
  const field = fieldPath.length > 0 ? formatPath(fieldPath) : null;
  const subject = field ?? (place.node === null ? 'The workflow' : 'The node');
  const sentence = /^[a-z]/.test(message)
    ? `${subject} ${message}`
    : `${field ? `${field}: ` : ''}${message}`;
  return {
    node: place.node,
    field,
    path: [...place.path, ...fieldPath],
    message: /[.?]$/.test(sentence) ? sentence : `${sentence}.`,
  };
}

export function describeProblem({ line, node, message }: Problem): string {
  const where = [line && `line ${line}`, node && `node "${node}"`].filter(Boolean).join(', ');
  return where ? `${where}: ${message}` : message;
}

export class InvalidWorkflowError extends SheafError {
  constructor(
    subject: string,
    readonly problems: Problem[],
  ) {
    const list = problems.map((problem) => `\n  ${describeProblem(problem)}`).join('');
    super('invalid_workflow', `${subject} is not a valid workflow:${list}`);
  }
}
