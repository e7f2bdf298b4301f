import { Menu, Text, UnstyledButton, VisuallyHidden } from '@mantine/core';
import { IconCheck, IconPlus, IconSelector } from '@tabler/icons-react';
import { Link } from 'react-router';
import classes from './Frame.module.css';
import logo from './logo.svg';
import { useCan, useSession } from './session.js';
import { useSwitchWorkspace } from './switch-workspace.js';

export function WorkspaceMenu() {
  const { workspace, workspaces } = useSession();
  const admin = useCan('admin');
  const switchTo = useSwitchWorkspace();

  return (
    <Menu position="bottom-start" width={240}>
      <Menu.Target>
        <UnstyledButton className={classes.menu}>
          <VisuallyHidden>Workspace:</VisuallyHidden>
          <img src={logo} alt="" width={28} height={28} />
          <Text className={classes.label} size="sm" fw={600} truncate>
            {workspace.name}
          </Text>
          <IconSelector size={16} aria-hidden />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Workspaces</Menu.Label>
        {workspaces.map(({ id, name }) => (
          <Menu.Item
            key={id}
            rightSection={id === workspace.id && <IconCheck size={16} aria-label="Current" />}
            onClick={() => id !== workspace.id && switchTo.mutate(id)}
          >
            {name}
          </Menu.Item>
        ))}
        {admin && (
          <Menu.Item component={Link} to="/settings/new-workspace" leftSection={<IconPlus size={16} />}>
            New workspace
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
