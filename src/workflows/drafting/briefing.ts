import { isObject, type Json, type JsonObject } from '../../core/json.js';
import type { Catalogue, NodeDescriptor } from '../../definition/descriptor.js';
import { configSchema } from '../../definition/file-schema.js';
import type { Resources } from '../../definition/resources.js';
import { FILTERS } from '../../expressions/filters/catalogue.js';
import { isRequired } from '../../models/schema.js';

export const EXAMPLE = `sheaf: 1
name: Keep invoice totals
description: Reads each invoice, has doubtful ones reviewed, and remembers the large ones.
stores:
  totals:
    schema: { type: object, properties: { total: { type: number } } }
nodes:
  arrive: { type: upload }
  read: { type: extract, after: arrive, config: { schema: invoice } }
  look: { type: review, after: read, config: { when: unverified, paths: [total] } }
  refused: { type: variable, after: look.rejected, config: { values: { kept: false } } }
  large: { type: if, after: look, config: { condition: "payload.total > 1000" } }
  keep:
    type: saveToStore
    after: large.true
    config: { store: totals, key: "{{ payload.invoiceNumber }}", data: { total: "{{ payload.total }}" } }`;

const RULES = `You write workflows for Sheaf, which turns business documents into checked records.
Answer with one workflow file in YAML, and nothing else. Use as few nodes as will do what is asked.

- A workflow has at least one trigger and no cycle. A node's name is a letter, then letters, digits or _.
- Every node but a trigger has "after": a node, "node.port", or a list of them. Nothing follows an output.
- Ports besides the default one: true and false (if); each case and fallback (switch); each class and other (classify);
  matched, ambiguous and none (match); rejected and timeout (review); error (any node).
- A loop has its nodes in "body", beside "config". Those that start the body have no "after", and see payload.item.
- A template is text or data with {{ expression | filter: argument }} in it. Always put it in quotes.
- An expression has no braces. It has paths, literals, + - * /, comparisons, && || ! and ??, and is not JavaScript.
- A path begins with payload (the node's input), NODE.payload or NODE.metadata.TYPE (of a node upstream), document, run or now.
- Declare under "stores" each store that the workspace lacks. Where it lacks a connection or a workflow, make up a name for it.
- Never write a password or a key into the file.`;

/** All that a model must know to write a workflow here. It is made from the declarations, so it cannot go stale. */
export function briefing(catalogue: Catalogue, resources: Resources): string {
  const filters = [...FILTERS.values()].map(({ usage, description }) => `${usage}: ${description}`);
  return [
    RULES,
    `# Example\n${EXAMPLE}`,
    `# Node types\n${[...catalogue.values()].map(describeNode).join('\n\n')}`,
    `# Filters\n${filters.join('\n')}`,
    `# In this workspace\n${JSON.stringify(namesIn(resources))}`,
  ].join('\n\n');
}

/** The records hold more, such as a connection's settings, which must not leave. */
function namesIn({ store, connection, workflow }: Resources) {
  return {
    stores: store.map(({ name, schema }) => ({ name, schema })),
    connections: connection.map(({ name, type }) => ({ name, type })),
    workflows: workflow.map(({ name }) => name),
  };
}

function describeNode(node: NodeDescriptor): string {
  return `${node.type} (${node.category}): ${node.description}\nconfig: ${shapeOf(configSchema(node))}`;
}

/** A schema written as a type, which takes a fraction of the tokens. */
function shapeOf(schema: Json | undefined): string {
  if (!isObject(schema)) return 'any';
  const { field, presets, items, properties, type = 'any' } = schema;
  if (isObject(presets)) return [...Object.entries(presets).map(describePreset), 'JSON Schema'].join(' | ');
  if (typeof field === 'string') return field;
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (Array.isArray(values)) return values.map((value) => JSON.stringify(value)).join('|');
  const choices = schema.oneOf ?? schema.anyOf;
  if (Array.isArray(choices)) return choices.map(shapeOf).join(' | ');
  if (items) return `[${shapeOf(items)}]`;
  return isObject(properties) ? `{${membersOf(schema, properties).join(', ')}}` : String(type);
}

function membersOf(schema: JsonObject, properties: JsonObject): string[] {
  return Object.entries(properties).map(([name, rules]) => {
    const note = isObject(rules) && rules.description ? ` (${rules.description})` : '';
    return `${name}${isRequired(schema, name) ? '' : '?'}: ${shapeOf(rules)}${note}`;
  });
}

function describePreset([name, schema]: [string, Json]): string {
  return `"${name}", which gives ${fieldNames(schema)}`;
}

function fieldNames(schema: Json | undefined): string {
  if (!isObject(schema)) return '';
  if (schema.items) return `[${fieldNames(schema.items)}]`;
  if (!isObject(schema.properties)) return '';
  return `{${Object.entries(schema.properties).map(([name, rules]) => name + fieldNames(rules))}}`;
}
