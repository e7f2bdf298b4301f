import { z } from 'zod';
import { jsonTemplate } from '../../src/definition/fields.js';
import { defineNode } from '../../src/engine/node.js';

/**
 * An outside node of the type `remote`, whose work the test decides. `answer(call)` gives the payload,
 * throws, or returns a promise that the test settles. Every attempt is kept in `calls`.
 */
export function remote(answer = (call) => call.request) {
  const calls = [];
  const node = defineNode({
    type: 'remote',
    kind: 'outside',
    category: 'action',
    label: 'Remote',
    description: 'Stands for any outside work.',
    config: z.strictObject({ send: jsonTemplate({ title: 'Send', description: 'The request.' }).optional() }),
    prepare: ({ config, scope }) => config.send?.render(scope) ?? null,
    async perform(request, { node: name, idempotencyKey, attempt }) {
      const call = { node: name, request, idempotencyKey, attempt };
      calls.push(call);
      return { payload: await answer(call) };
    },
  });
  return { nodes: [node], calls };
}

export function deferred() {
  const handles = {};
  const promise = new Promise((resolve, reject) => Object.assign(handles, { resolve, reject }));
  return { promise, ...handles };
}

export const forever = () => new Promise(() => {});

/** Lets the event loop turn until something that the test is waiting for has happened. */
export async function eventually(condition) {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 2));
}
