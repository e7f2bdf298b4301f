import { ActionIcon, Menu } from '@mantine/core';
import { IconDotsVertical } from '@tabler/icons-react';
import { Link } from 'react-router';
import { urlOf } from '../../../../src/api/client.js';
import { useAction } from '../../api/queries.js';
import { useEditor, useEditorState } from '../state/context.js';
import type { Dialog } from '../state/editor.js';
import { save } from '../state/saving.js';

export function MoreMenu() {
  const editor = useEditor();
  const workflow = useEditorState((state) => state.workflow);
  const open = (dialog: Dialog) => () => editor.set({ dialog });
  const exporting = useAction(async (format: 'yaml' | 'json') => {
    const { id } = await save(editor);
    const href = urlOf('exportWorkflow', { params: { slug: id }, query: { format } });
    Object.assign(document.createElement('a'), { href, download: '' }).click();
  });
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" aria-label="More">
          <IconDotsVertical size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={open('settings')}>Workflow settings</Menu.Item>
        <Menu.Item disabled={!workflow} onClick={open('versions')}>
          Versions
        </Menu.Item>
        {workflow && (
          <Menu.Item component={Link} to={`/runs?workflow=${workflow.slug}`}>
            Runs
          </Menu.Item>
        )}
        <Menu.Divider />
        <Menu.Item onClick={() => exporting.mutate('yaml')}>Export as YAML</Menu.Item>
        <Menu.Item onClick={() => exporting.mutate('json')}>Export as JSON</Menu.Item>
        {editor.canEdit && <Menu.Item onClick={open('import')}>Import a workflow</Menu.Item>}
        <Menu.Divider />
        <Menu.Item onClick={open('keys')}>Keyboard</Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
