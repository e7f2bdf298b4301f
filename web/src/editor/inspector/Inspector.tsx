import { Alert, Group, Tabs } from '@mantine/core';
import { IconDots, IconX } from '@tabler/icons-react';
import type { JsonObject } from '../../../../src/core/json.js';
import { NodeIcon } from '../canvas/NodeIcon.js';
import classes from '../Editor.module.css';
import { IconButton } from '../forms/buttons.js';
import { Field } from '../forms/Field.js';
import { Form } from '../forms/Form.js';
import { NameInput } from '../forms/NameInput.js';
import { indexOf, nodeOf } from '../model/graph.js';
import { nameFault } from '../model/names.js';
import { setConfig } from '../model/nodes.js';
import type { Schema } from '../model/schema.js';
import { rename } from '../state/commands.js';
import { useEditor, useEditorState, useProblems } from '../state/context.js';
import { useLastRun } from '../state/last-run.js';
import { About } from './About.js';
import { NodeSettings } from './NodeSettings.js';
import { StepInput } from './StepInput.js';
import { StepOutput } from './StepOutput.js';
import { TriggerAddress } from './TriggerAddress.js';

export function Inspector({ name }: { name: string }) {
  const editor = useEditor();
  const node = useEditorState(({ history }) => nodeOf(history.present, name));
  const general = useProblems().filter(
    (problem) => problem.node === name && !problem.field?.startsWith('config.'),
  );
  if (!node) return null;
  const type = editor.catalogue.get(node.type);
  return (
    <aside className={classes.inspector} aria-label="Selected node">
      <Group gap={6} wrap="nowrap" p={12} pb={4} align="start">
        <NodeIcon type={node.type} />
        <NameInput
          key={name}
          aria-label="Node name"
          variant="unstyled"
          classNames={{ input: classes.title }}
          flex={1}
          readOnly={!editor.canEdit}
          value={name}
          faultOf={(next) => nameFault(next, indexOf(editor.file))}
          onCommit={(next) => rename(editor, name, next)}
        />
        {editor.canEdit && (
          <IconButton
            label="Node menu"
            icon={IconDots}
            mt={4}
            onClick={({ currentTarget }) => {
              const { x, bottom } = currentTarget.getBoundingClientRect();
              editor.set({ menu: { node: name, x, y: bottom } });
            }}
          />
        )}
        <IconButton label="Close" icon={IconX} mt={4} onClick={() => editor.select([])} />
      </Group>
      <Tabs defaultValue="parameters" keepMounted={false} className={classes.tabs}>
        <Tabs.List px={6}>
          <Tabs.Tab value="parameters">Parameters</Tabs.Tab>
          <Tabs.Tab value="settings">Settings</Tabs.Tab>
          <Tabs.Tab value="input">Input</Tabs.Tab>
          <Tabs.Tab value="output">Output</Tabs.Tab>
        </Tabs.List>
        <div key={name} className={classes.panel}>
          {general.map(({ message, field }) => (
            <Trouble key={message}>
              {field === 'after' && node.after === undefined
                ? 'Nothing leads to this node. Draw a line to it, or choose what it runs after under Settings.'
                : message.replace(/^config /, 'This node ')}
            </Trouble>
          ))}
          <Tabs.Panel value="parameters">
            <Failure name={name} />
            {type && <About type={type} />}
            <Form node={name}>
              <TriggerAddress name={name} type={node.type} />
              {type && (
                <Field
                  schema={type.config as Schema}
                  value={node.config ?? {}}
                  onChange={(config) =>
                    editor.edit((file) => setConfig(file, name, config as JsonObject), `config of ${name}`)
                  }
                  path={['config']}
                  label={type.label}
                  bare
                />
              )}
            </Form>
          </Tabs.Panel>
          <Tabs.Panel value="settings">
            <NodeSettings name={name} node={node} />
          </Tabs.Panel>
          <Tabs.Panel value="input">
            <StepInput name={name} />
          </Tabs.Panel>
          <Tabs.Panel value="output">
            <StepOutput name={name} />
          </Tabs.Panel>
        </div>
      </Tabs>
    </aside>
  );
}

function Trouble({ children }: { children: string }) {
  return (
    <Alert color="red" p="xs" mb="sm" styles={{ message: { fontSize: 12, overflowWrap: 'anywhere' } }}>
      {children}
    </Alert>
  );
}

/** Shown above the form, where it will be mended. */
function Failure({ name }: { name: string }) {
  const startedHere = useEditorState((state) => state.runId !== undefined);
  const error = useLastRun().steps.get(name)?.error;
  return startedHere && error && <Trouble>{`In the last run: ${error.message}`}</Trouble>;
}
