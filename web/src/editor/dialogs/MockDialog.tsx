import { Button, Group, Modal, NativeSelect, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { isObject } from '../../../../src/core/json.js';
import { ERROR_PORT, type NodeFile } from '../../../../src/definition/file.js';
import { JsonEditor } from '../../ui/JsonEditor.js';
import { parseJson } from '../../ui/json-text.js';
import { nodeOf, patched } from '../model/graph.js';
import { patchNode } from '../model/nodes.js';
import { useEditor } from '../state/context.js';
import { useLastRun } from '../state/last-run.js';

export function MockDialog({ onClose }: { onClose: () => void }) {
  const editor = useEditor();
  const [name = ''] = editor.state.selection;
  const pinned = nodeOf(editor.file, name)?.mock;
  const { run, steps } = useLastRun();
  // A mock is kept in the workflow in clear, so it must not start from an encrypted run's data.
  const start = pinned ?? (run?.sensitive ? undefined : steps.get(name));
  const ports = [...(editor.ports.get(name) ?? []), ERROR_PORT];
  const [payloadText, setPayloadText] = useState(JSON.stringify(start?.payload ?? {}, null, 2));
  const [metadataText, setMetadataText] = useState(JSON.stringify(start?.metadata ?? {}, null, 2));
  const [port, setPort] = useState(pinned?.port ?? steps.get(name)?.ports[0] ?? ports[0]);
  const [payload, metadata] = [parseJson(payloadText).value, parseJson(metadataText).value];
  const finish = (mock: NodeFile['mock']) => {
    editor.edit((file) => patchNode(file, name, { mock }));
    onClose();
  };
  const pin = () => {
    const extra = isObject(metadata) && Object.keys(metadata).length > 0 ? metadata : undefined;
    finish(patched({ payload }, { metadata: extra, port: ports.length > 2 ? port : undefined } as object));
  };
  return (
    <Modal opened onClose={onClose} title={`Mock of ${name}`} size="lg" closeOnClickOutside={false}>
      <Stack>
        <Text size="sm" c="dimmed">
          The node gives this in place of running, in dry runs and in runs that ask for mocks. A live trigger
          never uses it.
        </Text>
        <JsonEditor label="Payload" value={payloadText} onChange={setPayloadText} maxHeight={260} />
        <JsonEditor
          label="Metadata"
          value={metadataText}
          onChange={setMetadataText}
          minHeight={40}
          maxHeight={120}
          error={isObject(metadata) ? undefined : 'Metadata must be an object.'}
        />
        {ports.length > 2 && (
          <NativeSelect
            label="Port"
            data={ports}
            value={port}
            onChange={({ target }) => setPort(target.value)}
          />
        )}
        <Group justify="end">
          {pinned && (
            <Button variant="default" onClick={() => finish(undefined)}>
              Unpin
            </Button>
          )}
          <Button disabled={payload === undefined || !isObject(metadata)} onClick={pin}>
            Pin
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
