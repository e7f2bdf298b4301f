import { z } from 'zod';
import { expression } from '../../definition/fields.js';
import { defineNode } from '../../engine/node.js';
import { portName, repeatedNames } from './port-names.js';

const switchCase = z.strictObject({
  name: portName,
  condition: expression({ title: 'Condition', description: 'When this case is taken.' }),
});

export const switchNode = defineNode({
  type: 'switch',
  kind: 'local',
  category: 'action',
  label: 'Switch',
  description: 'Passes its input to the port of the first case that holds, or else to the fallback port.',
  config: z.strictObject({
    cases: z.array(switchCase).min(1).meta({ title: 'Cases', description: 'Tried in order.' }),
  }),
  ports: ({ cases }) => [...cases.map(({ name }) => name), 'fallback'],
  check: ({ cases }) => repeatedNames('cases', cases),
  run({ config, scope, input }) {
    const port = config.cases.find(({ condition }) => condition.holds(scope))?.name ?? 'fallback';
    return { payload: input, port, metadata: { case: port } };
  },
});
