import { text } from '../api/common.js';
import { isObject, type Json, nestsDeeperThan } from '../core/json.js';
import { LIMITS } from '../core/limits.js';
import type { Catalogue } from '../definition/descriptor.js';
import { eachNode, fileShape, type Nodes, type WorkflowFile } from '../definition/file.js';
import { InvalidWorkflowError, type Problem, problemAt, TOP_LEVEL } from '../definition/problem.js';
import { NO_RESOURCES } from '../definition/resources.js';
import { validate } from '../definition/validate.js';

const storableText = text(10_000).optional();

/** Work in progress may be saved with any mistake in it, so long as it still has the outline of a workflow. */
export function savableFile(
  given: Json,
  catalogue: Catalogue,
  locate: (problems: Problem[]) => Problem[] = (problems) => problems,
): WorkflowFile {
  const parsed = nestsDeeperThan(given, LIMITS.nesting) ? undefined : fileShape.safeParse(given).data;
  if (!parsed || !areNodes(parsed.nodes) || [...eachNode(parsed.nodes as Nodes)].length > LIMITS.nodes) {
    const problems = validate(given, catalogue, NO_RESOURCES).filter(
      ({ field }) => !field?.startsWith('config.'),
    );
    throw new InvalidWorkflowError('The file', locate(problems));
  }
  for (const field of ['name', 'description'] as const) {
    if (storableText.safeParse(parsed[field]).success) continue;
    const message = 'must be at most 10,000 characters long, with no NUL or broken character';
    throw new InvalidWorkflowError('The file', locate([problemAt(TOP_LEVEL, [field], message)]));
  }
  return { ...(given as WorkflowFile), name: parsed.name };
}

function areNodes(nodes: Json): boolean {
  const isNode = (node: Json) =>
    isObject(node) &&
    typeof node.type === 'string' &&
    isObject(node.config ?? {}) &&
    (node.body === undefined || areNodes(node.body));
  return isObject(nodes) && Object.values(nodes).every(isNode);
}
