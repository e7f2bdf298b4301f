import { Menu } from '@mantine/core';
import {
  IconBolt,
  IconCopy,
  IconDownload,
  IconList,
  IconPlayerPause,
  IconPlayerPlay,
  IconTrash,
} from '@tabler/icons-react';
import { Link } from 'react-router';
import { urlOf } from '../../../src/api/client.js';
import type { WorkflowListing } from '../../../src/api/workflows.js';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { useCan } from '../shell/session.js';
import { confirm } from '../ui/confirm.js';
import { RowMenu } from '../ui/RowMenu.js';

export function WorkflowMenu({ workflow }: { workflow: WorkflowListing }) {
  const { slug, name, paused, activeVersion, latestVersion } = workflow;
  const params = { slug };
  const canEdit = useCan('member');
  const activate = useAction(() => api.activateWorkflow({ params, body: { version: latestVersion } }), {
    done: `Version ${latestVersion} is now active.`,
  });
  const togglePause = useAction(() => (paused ? api.resumeWorkflow : api.pauseWorkflow)({ params }));
  const duplicate = useAction(() => api.duplicateWorkflow({ params, body: {} }), {
    done: 'The copy is a draft until you activate it.',
  });
  const remove = useAction(() => api.deleteWorkflow({ params }));
  const PauseIcon = paused ? IconPlayerPlay : IconPlayerPause;

  async function askToDelete() {
    const message = `"${name}" will take no more documents, and workflows that call it will become invalid. Its runs are kept.`;
    if (await confirm({ title: 'Delete this workflow?', message, action: 'Delete', danger: true }))
      remove.mutate();
  }

  return (
    <RowMenu name={name}>
      {canEdit && activeVersion !== latestVersion && (
        <Menu.Item leftSection={<IconBolt size={16} />} onClick={() => activate.mutate()}>
          Activate version {latestVersion}
        </Menu.Item>
      )}
      {canEdit && activeVersion !== null && (
        <Menu.Item leftSection={<PauseIcon size={16} />} onClick={() => togglePause.mutate()}>
          {paused ? 'Resume' : 'Pause'}
        </Menu.Item>
      )}
      <Menu.Item component={Link} to={`/runs?workflow=${slug}`} leftSection={<IconList size={16} />}>
        Show runs
      </Menu.Item>
      <Menu.Item
        component="a"
        href={urlOf('exportWorkflow', { params })}
        download
        leftSection={<IconDownload size={16} />}
      >
        Export
      </Menu.Item>
      {canEdit && (
        <>
          <Menu.Item leftSection={<IconCopy size={16} />} onClick={() => duplicate.mutate()}>
            Duplicate
          </Menu.Item>
          <Menu.Divider />
          <Menu.Item color="red" leftSection={<IconTrash size={16} />} onClick={askToDelete}>
            Delete
          </Menu.Item>
        </>
      )}
    </RowMenu>
  );
}
