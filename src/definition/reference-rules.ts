import { SheafError } from '../core/errors.js';
import type { Json } from '../core/json.js';
import { didYouMean } from '../core/suggest.js';
import { compileExpression, type Reference } from '../expressions/expression.js';
import { BUILT_IN_ROOTS } from '../expressions/scope.js';
import { compileTemplate } from '../expressions/template.js';
import { ancestorsOf } from './graph-rules.js';
import type { OutlineNode } from './outline.js';
import { candidatesFor, findResource, type Resources } from './resources.js';
import type { Field } from './schema-walk.js';

type Graph = ReadonlyMap<string, OutlineNode>;

const STEP_MEMBERS = ['payload', 'metadata', 'success', 'error'];
const FIXES = {
  store: ' Create it, or declare it under "stores".',
  connection: ' Create it in Settings, or with "sheaf connections create".',
  workflow: '',
};

/** What is upstream of the node, and in a body also the loop and what is upstream of that. */
export function visibleFrom(node: OutlineNode, graph: Graph): Set<string> {
  const visible = ancestorsOf(node, graph);
  if (node.loop) for (const name of [node.loop.node, ...visibleFrom(node.loop, graph)]) visible.add(name);
  return visible;
}

/** The references in a field. One that does not parse has none: that is reported with the config. */
export function referencesIn(kind: Field['kind'], value: Json): readonly Reference[] {
  try {
    if (kind === 'template') return compileTemplate(value).references;
    if (kind === 'expression' && typeof value === 'string') return compileExpression(value).references;
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
  }
  return kind === 'node' && typeof value === 'string' ? [{ root: value, path: [] }] : [];
}

export function referenceFaults(
  references: readonly Reference[],
  visible: Set<string>,
  graph: Graph,
): string[] {
  const faults = references.map((reference) => faultInReference(reference, visible, graph));
  return [...new Set(faults)].filter((fault) => fault !== undefined);
}

function faultInReference({ root, path }: Reference, visible: Set<string>, graph: Graph): string | undefined {
  if (BUILT_IN_ROOTS.includes(root)) return undefined;
  const target = graph.get(root);
  if (!target) return `refers to "${root}", which is not a node.${hintForRoot({ root, path }, visible)}`;
  if (!visible.has(root)) {
    const hint =
      target.loop && visible.has(target.loop.node) ? ` Use ${target.loop.node}.payload after the loop.` : '';
    return `refers to "${root}", which is not upstream of here.${hint}`;
  }
  const [member] = path;
  if (member === undefined || STEP_MEMBERS.includes(String(member))) return undefined;
  const hint = didYouMean(String(member), STEP_MEMBERS) || ` Did you mean "${root}.payload.${member}"?`;
  return `refers to ${root}.${member}, but a node has only payload, metadata, success and error.${hint}`;
}

function hintForRoot({ root, path }: Reference, visible: Set<string>): string {
  if (root === 'item' || root === 'index') return ` In a loop, write payload.${root}.`;
  const near = didYouMean(root, [...visible, ...BUILT_IN_ROOTS]);
  return near || (path.length === 0 ? ` Put quotes around text, or write payload.${root} for a field.` : '');
}

export function resourceFault(
  { kind, value, connectionTypes }: Field,
  resources: Resources,
): string | undefined {
  if (kind !== 'store' && kind !== 'connection' && kind !== 'workflow') return undefined;
  if (typeof value !== 'string' || value === '') return undefined;
  const found = findResource(value, resources[kind]);
  if (found) {
    const fits = !connectionTypes || connectionTypes.includes(found.type ?? '');
    return fits
      ? undefined
      : `must be a connection of type ${connectionTypes.join(' or ')}, not ${found.type}`;
  }
  if (candidatesFor(value, resources[kind]).length > 1) {
    return `is ambiguous: more than one ${kind} is named "${value}". Use its slug or id`;
  }
  const names = resources[kind].map(({ name }) => name);
  const label = kind.charAt(0).toUpperCase() + kind.slice(1);
  return `${label} not found: this workspace has no ${kind} "${value}".${didYouMean(value, names) || FIXES[kind]}`;
}
