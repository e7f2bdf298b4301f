import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useNavigate } from 'react-router';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { useFileWorkflows } from './file-workflows.js';

export function RunAgain({ documentId }: { documentId: string }) {
  const navigate = useNavigate();
  const workflows = useFileWorkflows();
  const start = useAction(
    (slug: string) => api.startRun({ params: { slug }, query: { documentId }, body: {} }),
    {
      onSuccess: ({ id }) => navigate(`/runs/${id}`),
    },
  );

  if (!workflows?.length) return null;
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button rightSection={<IconChevronDown size={16} />} loading={start.isPending}>
          Send to a workflow
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} style={{ overflowY: 'auto' }}>
        {workflows.map(({ slug, name }) => (
          <Menu.Item key={slug} onClick={() => start.mutate(slug)}>
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
