import { Avatar, Menu, Text, UnstyledButton, useMantineColorScheme, VisuallyHidden } from '@mantine/core';
import {
  IconCheck,
  IconDeviceDesktop,
  IconDots,
  IconLock,
  IconLogout,
  IconMoon,
  IconSun,
} from '@tabler/icons-react';
import { Link } from 'react-router';
import { api } from '../api/client.js';
import { useAction } from '../api/queries.js';
import { sentence } from '../ui/format.js';
import classes from './Frame.module.css';
import { adoptSession, useSession } from './session.js';

const SCHEMES = [
  { value: 'light', label: 'Light', Icon: IconSun },
  { value: 'dark', label: 'Dark', Icon: IconMoon },
  { value: 'auto', label: 'Same as the system', Icon: IconDeviceDesktop },
] as const;

export function AccountMenu() {
  const { user, role } = useSession();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  const signOut = useAction(() => api.signOut(), {
    onSuccess: () => adoptSession(null),
    refresh: ['getSetup'],
  });

  return (
    <Menu position="top-start" width={240}>
      <Menu.Target>
        <UnstyledButton className={classes.menu}>
          <VisuallyHidden>Account:</VisuallyHidden>
          <Avatar name={user?.name} color="indigo" size={28} aria-hidden />
          <div className={classes.label}>
            <Text size="sm" fw={500} lh={1.25} truncate>
              {user?.name}
            </Text>
            <Text size="xs" c="dimmed" lh={1.25}>
              {sentence(role)}
            </Text>
          </div>
          <IconDots size={16} aria-hidden />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Appearance</Menu.Label>
        {SCHEMES.map(({ value, label, Icon }) => (
          <Menu.Item
            key={value}
            leftSection={<Icon size={16} />}
            rightSection={value === colorScheme && <IconCheck size={16} aria-label="Current" />}
            onClick={() => setColorScheme(value)}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item component={Link} to="/settings/password" leftSection={<IconLock size={16} />}>
          Change password
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut.mutate()}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
