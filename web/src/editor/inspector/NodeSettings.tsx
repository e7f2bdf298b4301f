import { MultiSelect } from '@mantine/core';
import { z } from 'zod';
import { isObject, type Json } from '../../../../src/core/json.js';
import { ERROR_PORT, edgesInto, type NodeFile, retrySettings } from '../../../../src/definition/file.js';
import { Field } from '../forms/Field.js';
import { Form } from '../forms/Form.js';
import { canConnect, edgeText, setInputs } from '../model/edges.js';
import { levelOf, loopOf } from '../model/graph.js';
import { isTrigger, patchNode } from '../model/nodes.js';
import type { Schema } from '../model/schema.js';
import { useBehaviour, useEditor, usePorts } from '../state/context.js';

const bounds = (z.toJSONSchema(retrySettings) as Schema).properties;

const RETRY: Schema = {
  type: 'object',
  properties: {
    attempts: {
      ...bounds?.attempts,
      title: 'Attempts',
      description:
        'The first included; 3 if blank. Only failures that may pass, such as a timeout, are retried.',
    },
    waitSeconds: {
      ...bounds?.waitSeconds,
      title: 'Retry wait (seconds)',
      description: 'A fixed gap between attempts. If blank, the gap grows from 1 second.',
    },
  },
};

const CONTINUE: Schema = {
  type: 'boolean',
  description: 'The step still fails and nothing after it runs, but the run completes. Not for a loop body.',
};
const DISABLED: Schema = { type: 'boolean', description: 'The step is skipped, and its input passes on.' };

export function NodeSettings({ name, node }: { name: string; node: NodeFile }) {
  const editor = useEditor();
  const file = useBehaviour();
  const acts = !isTrigger(file, name, editor.catalogue);
  const setting = (key: 'retry' | 'continueOnFail' | 'disabled' | 'description') => ({
    path: [key],
    value: node[key] as Json | undefined,
    onChange(value: Json | undefined) {
      const isEmpty = isObject(value) && Object.keys(value).length === 0;
      editor.edit(
        (current) => patchNode(current, name, { [key]: isEmpty ? undefined : value }),
        `${key} of ${name}`,
      );
    },
  });
  return (
    <Form node={name}>
      {(acts || node.after) && <Inputs name={name} node={node} />}
      {acts && <Field label="Retry" schema={RETRY} bare {...setting('retry')} />}
      {acts && (loopOf(file, name) === undefined || node.continueOnFail) && (
        <Field label="Continue on fail" schema={CONTINUE} {...setting('continueOnFail')} />
      )}
      <Field label="Disabled" schema={DISABLED} {...setting('disabled')} />
      <Field label="Notes" schema={{ type: 'string', multiline: true }} {...setting('description')} />
    </Form>
  );
}

function Inputs({ name, node }: { name: string; node: NodeFile }) {
  const editor = useEditor();
  const [file, ports] = [useBehaviour(), usePorts()];
  const possible = Object.keys(levelOf(file, loopOf(file, name)))
    .flatMap((from) => [...(ports.get(from) ?? []), ERROR_PORT].map((port) => ({ from, port, to: name })))
    .filter((link) => canConnect(file, link));
  const current = edgesInto(node).map(edgeText);
  return (
    <MultiSelect
      size="xs"
      label="Runs after"
      description="Its payload is that of the first of these to fire."
      searchable
      limit={50}
      data={[...new Set([...current, ...possible.map(edgeText)])]}
      value={current}
      onChange={(after) => editor.edit((latest) => setInputs(latest, name, edgesInto({ after })))}
    />
  );
}
