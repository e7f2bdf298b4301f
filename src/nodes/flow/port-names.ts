import { z } from 'zod';
import type { ConfigFault } from '../../definition/descriptor.js';
import { BUILT_IN_PORTS } from '../../definition/file.js';

/** The name of a case or a class, which becomes a port. */
export const portName = z
  .string()
  .regex(/^[\p{L}\p{N}_-]+( [\p{L}\p{N}_-]+)*$/u, 'must be made of letters, digits, spaces, - and _')
  .max(60)
  .refine(
    (name) => !BUILT_IN_PORTS.includes(name),
    `cannot be that of a built-in port: ${BUILT_IN_PORTS.join(', ')}`,
  )
  .meta({ title: 'Name', description: 'The name of its port.' });

export function* repeatedNames(field: string, list: { name: string }[]): Generator<ConfigFault> {
  for (const [index, { name }] of list.entries()) {
    if (list.findIndex((other) => other.name === name) < index) {
      yield { path: [field, index, 'name'], message: `repeats the name "${name}"` };
    }
  }
}
