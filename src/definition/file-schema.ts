import { z } from 'zod';
import type { JsonObject } from '../core/json.js';
import type { Catalogue, NodeDescriptor } from './descriptor.js';
import { fileShape, NAME_PATTERN, nodeShape } from './file.js';

function toJsonSchema(schema: z.ZodType): JsonObject {
  const { $schema: _draft, ...rules } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return rules as JsonObject;
}

export function configSchema({ config }: NodeDescriptor): JsonObject {
  return toJsonSchema(config);
}

/** A JSON Schema for workflow files, from which editors complete and check them. */
export function fileSchema(catalogue: Catalogue): JsonObject {
  const nodes = {
    type: 'object',
    propertyNames: { pattern: NAME_PATTERN.source },
    additionalProperties: { $ref: '#/definitions/node' },
  };
  const withProperties = (schema: JsonObject, more: JsonObject) => ({
    ...schema,
    properties: { ...(schema.properties as JsonObject), ...more },
  });
  const types = [...catalogue.values()];
  const node = {
    ...withProperties(toJsonSchema(nodeShape), {
      type: { oneOf: types.map(({ type, description }) => ({ const: type, description })) },
      body: nodes,
    }),
    allOf: types.map((descriptor) =>
      Object.fromEntries<JsonObject>([
        ['if', { required: ['type'], properties: { type: { const: descriptor.type } } }],
        ['then', { properties: { config: configSchema(descriptor) } }],
      ]),
    ),
  };
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Sheaf workflow',
    ...withProperties(toJsonSchema(fileShape), { nodes }),
    definitions: { node },
  };
}
