import { AppShell, Burger, Group, Text } from '@mantine/core';
import { useDisclosure, useMediaQuery } from '@mantine/hooks';
import { Outlet, useMatch, useNavigation } from 'react-router';
import { AccountMenu } from './AccountMenu.js';
import classes from './Frame.module.css';
import { Navigation } from './Navigation.js';
import { WorkspaceMenu } from './WorkspaceMenu.js';

const AT_ONCE = { getInitialValueInEffect: false };

/** A link to `#main` would count as a new visit to the screen, which would then start afresh. */
const skipToContent = () => document.getElementById('main')?.focus();

export function Frame() {
  const [opened, { toggle, close }] = useDisclosure();
  const loading = useNavigation().state !== 'idle';
  const phone = useMediaQuery('(max-width: 48em)', false, AT_ONCE);
  const roomy = useMediaQuery('(min-width: 100em)', false, AT_ONCE);
  const section = useMatch('/:section/:id')?.params.section ?? '';
  // The canvas and the page of a document need the width more than the labels do.
  const narrow = !phone && !roomy && ['workflows', 'reviews', 'runs'].includes(section);

  return (
    <AppShell
      header={{ height: phone ? 48 : 0 }}
      navbar={{ width: narrow ? 60 : 216, breakpoint: 'sm', collapsed: { mobile: !opened } }}
      transitionDuration={0}
    >
      <button type="button" className={classes.skip} onClick={skipToContent}>
        Skip to the content
      </button>
      {loading && <div className={classes.loading} role="progressbar" aria-label="Opening the screen" />}
      {phone && (
        <AppShell.Header>
          <Group h="100%" px="md">
            <Burger opened={opened} onClick={toggle} size="sm" aria-label="Menu" />
            <Text fw={600}>Sheaf</Text>
          </Group>
        </AppShell.Header>
      )}
      <AppShell.Navbar className={classes.bar} data-narrow={narrow || undefined} aria-label="Main">
        <WorkspaceMenu />
        <Navigation narrow={narrow} onNavigate={close} />
        <AccountMenu />
      </AppShell.Navbar>
      <AppShell.Main id="main" tabIndex={-1} style={{ outline: 0 }}>
        <Outlet />
      </AppShell.Main>
    </AppShell>
  );
}
