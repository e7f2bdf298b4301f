// Writes docs/nodes.md from the nodes' own declarations: npm run docs
import fs from 'node:fs';
import path from 'node:path';
import type { Json } from '../src/core/json.js';
import type { NodeDescriptor } from '../src/definition/descriptor.js';
import { configSchema } from '../src/definition/file-schema.js';
import { NODES } from '../src/nodes/registry.js';

interface Schema {
  type?: string;
  title?: string;
  description?: string;
  field?: string;
  const?: Json;
  enum?: Json[];
  default?: Json;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  oneOf?: Schema[];
  anyOf?: Schema[];
}

const HEADINGS = { trigger: 'Triggers', action: 'Actions', output: 'Outputs' };
const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  integer: 'whole number',
  boolean: 'true or false',
};

const code = (value: Json) => `\`${typeof value === 'string' ? value : JSON.stringify(value)}\``;
const prose = (text = '') => text.replace(/[|*<]/g, '\\$&');

export function nodeReference(): string {
  const sections = Object.entries(HEADINGS).flatMap(([category, heading]) => [
    `## ${heading}`,
    ...[...NODES.values()].filter((node) => node.category === category).flatMap(sectionOf),
  ]);
  const introduction = [
    '# Node reference',
    "Made from the nodes' declarations by `npm run docs`. Every node also has the port `error`, and its metadata is under\n`metadata.<type>`. A template takes `{{tokens}}`, and an expression is written bare: see [expressions](expressions.md).\nFields in bold are required.",
  ];
  return `${[...introduction, ...sections].join('\n\n')}\n`;
}

function sectionOf(node: NodeDescriptor): string[] {
  const schema = configSchema(node) as Schema;
  const facts = [
    prose(node.description),
    portsOf(node),
    node.inDryRun && `In a dry run: ${prose(node.inDryRun)}`,
  ];
  const heading = `### ${node.label} (${code(node.type)})${node.preview ? ', preview' : ''}`;
  return [heading, facts.filter(Boolean).join(' '), ...(schema.oneOf ?? [schema]).flatMap(tableOf)];
}

function portsOf({ ports }: NodeDescriptor): string | undefined {
  // Most nodes' ports do not depend on their config. Those that do describe them in their own words.
  const readsConfig = ports && ports.length > 0;
  if (!ports || readsConfig) return undefined;
  const names = ports(undefined);
  return names.length === 0 ? 'It ends its path.' : `Ports: ${names.map(code).join(', ')}.`;
}

function tableOf(schema: Schema): string[] {
  const rows = rowsOf(schema, '');
  return rows.length === 0
    ? []
    : [['| Field | Takes | Meaning |', '| --- | --- | --- |', ...rows].join('\n')];
}

function rowsOf({ properties = {}, required = [] }: Schema, prefix: string): string[] {
  return Object.entries(properties).flatMap(([name, field]) => {
    const label = required.includes(name) ? `**${code(prefix + name)}**` : code(prefix + name);
    const fallback = field.default === undefined ? '' : ` Default: ${code(field.default)}.`;
    const row = `| ${label} | ${takes(field)} | ${`${prose(field.description ?? field.title)}${fallback}`.trim()} |`;
    const inner = field.items ?? field;
    const children = (inner.oneOf ?? inner.anyOf ?? [inner]).flatMap((option) =>
      rowsOf(option, `${prefix}${name}${field.items ? '[]' : ''}.`),
    );
    return [row, ...new Set(children)];
  });
}

function takes(schema: Schema): string {
  if (schema.field) return schema.field;
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.items) return `list of ${takes(schema.items)}`;
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return [...new Set(options.map(takes))].join(', or ');
  const { type = 'any', minimum, maximum = Number.MAX_SAFE_INTEGER } = schema;
  const bounds =
    minimum !== undefined && maximum < Number.MAX_SAFE_INTEGER
      ? `, ${minimum} to ${maximum.toLocaleString('en')}`
      : '';
  return (TYPE_NAMES[type] ?? type) + bounds;
}

if (path.basename(process.argv[1] ?? '') === 'node-reference.ts')
  fs.writeFileSync('docs/nodes.md', nodeReference());
