import { z } from 'zod';
import type { Json } from '../../core/json.js';
import { defineNode } from '../../engine/node.js';
import type { ScriptCall } from '../../scripts/call.js';
import { format, formatConfig } from './transform/format.js';
import { map, mapConfig } from './transform/map.js';
import { prepareScript, scriptField } from './transform/script.js';

const scriptConfig = z.strictObject({
  mode: z.literal('script').meta({ title: 'Script', description: 'Computes the payload in JavaScript.' }),
  script: scriptField('The body of a function that sees payload and nodes, and returns the new payload.'),
});

const config = z.discriminatedUnion('mode', [mapConfig, scriptConfig, formatConfig]);

/** The script's call, or the data to format. A map needs neither: it is done inside the transaction. */
type Request = { call?: ScriptCall; data?: Json };

export const transformNode = defineNode<z.output<typeof config>, Request>({
  type: 'transform',
  kind: 'outside',
  category: 'action',
  label: 'Transform',
  description: 'Reshapes data with a template or a script, or writes it as CSV, JSON, XML or XLSX.',
  preview: true,
  config,
  prepare(context) {
    const { config, scope, input } = context;
    if (config.mode === 'script') return { call: prepareScript(config.script, context) };
    return config.mode === 'format' ? { data: config.data ? config.data.render(scope) : input } : {};
  },
  shortcut: (_, { config, scope }) => (config.mode === 'map' ? map(config, scope) : undefined),
  async perform({ call, data = null }, { config, services }) {
    if (config.mode === 'format') return format(config, data);
    return { payload: await services.scripts.run(call as ScriptCall), metadata: { mode: 'script' } };
  },
});
