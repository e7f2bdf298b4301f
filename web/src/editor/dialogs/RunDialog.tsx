import { Alert, Button, Checkbox, FileInput, Group, Modal, NativeSelect, Stack, Text } from '@mantine/core';
import { IconPaperclip } from '@tabler/icons-react';
import { useState } from 'react';
import { api } from '../../api/client.js';
import { messageOf } from '../../api/errors.js';
import { useAction } from '../../api/queries.js';
import { JsonEditor } from '../../ui/JsonEditor.js';
import { parseJson } from '../../ui/json-text.js';
import { indexOf } from '../model/graph.js';
import { isTrigger } from '../model/nodes.js';
import { useEditor, useProblems } from '../state/context.js';
import { useLastRun } from '../state/last-run.js';
import { save } from '../state/saving.js';
import { upload } from '../state/upload.js';
import { ProblemList } from '../toolbar/Problems.js';

export function RunDialog({ dryRun, onClose }: { dryRun: boolean; onClose: () => void }) {
  const editor = useEditor();
  const { run: last, steps } = useLastRun();
  const invalid = useProblems().length > 0;
  const nodes = [...indexOf(editor.file).values()];
  const triggers = nodes
    .filter(({ name, node }) => !node.disabled && isTrigger(editor.file, name, editor.catalogue))
    .map(({ name }) => name);
  const [trigger, setTrigger] = useState(triggers.find((name) => name === last?.trigger) ?? triggers[0]);
  const [text, setText] = useState(JSON.stringify(steps.get(trigger ?? '')?.payload ?? {}, null, 2));
  const [file, setFile] = useState<File | null>(null);
  const [reuse, setReuse] = useState(true);
  const [mocks, setMocks] = useState(false);
  const input = parseJson(text.trim() || '{}');
  const start = useAction(
    async () => {
      const { id, latestVersion: version } = await save(editor);
      const documentId = file ? await upload(file) : (reuse && last?.document?.id) || undefined;
      const query = { version, trigger, dryRun, mocks: mocks || undefined, documentId };
      return api.startRun({ params: { slug: id }, query, body: input.value ?? null });
    },
    {
      quiet: true,
      refresh: ['listRuns', 'listStores'],
      onSuccess: ({ id }) => editor.set({ runId: id, dialog: undefined }),
    },
  );
  return (
    <Modal opened onClose={onClose} title={dryRun ? 'Dry run' : 'Run'} size="lg">
      <Stack>
        <Text size="sm" c="dimmed">
          {dryRun
            ? 'Writes, mail and posts are shown and not made, and pinned mocks are used.'
            : 'This run writes to stores and calls other systems for real.'}{' '}
          The workflow is saved first. The active version stays as it is.
        </Text>
        {invalid && (
          <Alert color="red" title="Mend these first">
            <ProblemList onChoose={onClose} />
          </Alert>
        )}
        {triggers.length > 1 && (
          <NativeSelect
            label="Trigger"
            data={triggers}
            value={trigger}
            onChange={({ target }) => setTrigger(target.value)}
          />
        )}
        <FileInput
          label="Document"
          placeholder="Choose a file"
          leftSection={<IconPaperclip size={16} />}
          clearable
          clearButtonProps={{ 'aria-label': 'Remove the file' }}
          value={file}
          onChange={setFile}
        />
        {!file && last?.document && (
          <Checkbox
            label={`Use ${last.document.name} again`}
            checked={reuse}
            onChange={({ target }) => setReuse(target.checked)}
          />
        )}
        <JsonEditor label="Input" value={text} onChange={setText} minHeight={80} maxHeight={240} />
        {!dryRun && nodes.some(({ node }) => node.mock) && (
          <Checkbox
            label="Use pinned mocks"
            checked={mocks}
            onChange={({ target }) => setMocks(target.checked)}
          />
        )}
        {start.error && <Alert color="red">{messageOf(start.error)}</Alert>}
        <Group justify="end">
          <Button
            disabled={invalid || input.error !== undefined}
            loading={start.isPending}
            onClick={() => start.mutate()}
          >
            {dryRun ? 'Start dry run' : 'Start run'}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
