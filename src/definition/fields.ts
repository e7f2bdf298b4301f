import { z } from 'zod';
import { SheafError } from '../core/errors.js';
import { isObject, type Json, type JsonObject } from '../core/json.js';
import { compileExpression } from '../expressions/expression.js';
import { compileTemplate, hasToken } from '../expressions/template.js';

export type ResourceKind = 'store' | 'connection' | 'workflow';

/**
 * What a config field holds, beyond its JSON type. It is published in the field's JSON Schema as `field`,
 * where validation, binding, renaming and the editor's forms all read it. A field without one is a literal.
 */
export type FieldKind = 'template' | 'expression' | 'node' | 'script' | 'schema' | 'document' | ResourceKind;

export interface FieldLabel {
  title: string;
  description: string;
  /** Asks the editor for a text area. */
  multiline?: boolean;
  /** The editor shows the field only while each of these others has one of the values listed. */
  shownWhen?: Record<string, Json[]>;
  /** The editor shows, or hides, the field while this other one is filled in. */
  shownWith?: string;
  hiddenWith?: string;
}

function compiling<In, Out>(compile: (source: In) => Out) {
  return (source: In, context: z.RefinementCtx): Out => {
    try {
      return compile(source);
    } catch (error) {
      if (!(error instanceof SheafError)) throw error;
      context.addIssue({ code: 'custom', message: error.message });
      return z.NEVER;
    }
  };
}

function template(source: z.ZodType<Json>, label: FieldLabel) {
  return source.transform(compiling(compileTemplate)).meta({ ...label, field: 'template' });
}

const anyJson = z.unknown().refine((value) => value !== undefined) as z.ZodType<Json>;
const anyObject = z.record(z.string(), z.unknown()) as z.ZodType<JsonObject>;

/** Text with `{{tokens}}`. A number is accepted, since YAML reads `key: 41051` as one. */
export function textTemplate(label: FieldLabel) {
  return template(z.union([z.string(), z.number()], 'must be text'), label);
}

/** Any JSON, with tokens in its strings. */
export function jsonTemplate(label: FieldLabel) {
  return template(anyJson, label);
}

/** An object written out property by property. */
export function objectTemplate(label: FieldLabel) {
  return template(anyObject, label);
}

/** An object, or a token that gives one. */
export function objectOrTokenTemplate(label: FieldLabel) {
  const source = anyJson.refine(
    (value) => value === undefined || isObject(value) || (typeof value === 'string' && hasToken(value)),
    'must be an object, or a {{token}} that gives one',
  );
  return template(source, label);
}

/** A number within bounds, or a token. The node checks what the token gives. */
export function numberTemplate(bounds: z.ZodNumber, label: FieldLabel) {
  const token = z.string().refine(hasToken, 'must be a number or a {{token}}');
  return template(z.union([bounds, token], 'must be a number or a {{token}}'), label);
}

export function expression(label: FieldLabel) {
  return z
    .union([z.string(), z.boolean()], 'must be an expression in quotes, such as "payload.total > 100"')
    .transform(compiling((source) => compileExpression(String(source))))
    .meta({ ...label, field: 'expression' });
}

/** Text that is taken as written. A token in it would be a silent mistake, so it is refused. */
export function literalText(label: FieldLabel) {
  return z
    .string()
    .refine((text) => !hasToken(text), 'is taken literally, so it cannot hold a {{token}} or template')
    .meta({ ...label });
}

/** An id, a slug or a name in a file. In a saved version it is always the id. */
export function resource(kind: ResourceKind, label: FieldLabel & { connectionTypes?: string[] }) {
  return z
    .string()
    .min(1)
    .meta({ ...label, field: kind });
}

/** The id of a document of the workspace. Retention keeps a document that a workflow names. */
export function documentId(label: FieldLabel) {
  return z
    .string()
    .min(1, 'must be the id of a document')
    .meta({ ...label, field: 'document' });
}

/** The name of a node upstream. */
export function nodeName(label: FieldLabel) {
  return z.string().meta({ ...label, field: 'node' });
}
