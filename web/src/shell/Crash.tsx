import { Button } from '@mantine/core';
import { IconAlertTriangle, IconMapOff } from '@tabler/icons-react';
import { Link, useRouteError } from 'react-router';
import { messageOf } from '../api/errors.js';
import { Empty } from '../ui/Empty.js';
import { Page } from '../ui/Page.js';

/** Reloading also mends the usual cause: a screen's code that an upgrade has replaced. */
export function Crash() {
  const error = useRouteError();
  return (
    <Page title="Something went wrong">
      <Empty
        icon={IconAlertTriangle}
        title="This screen cannot be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {messageOf(error)}
      </Empty>
    </Page>
  );
}

export function NotFound() {
  return (
    <Page title="Page not found">
      <Empty
        icon={IconMapOff}
        title="There is nothing at this address"
        action={
          <Button component={Link} to="/">
            Go home
          </Button>
        }
      >
        The link may be mistyped or out of date.
      </Empty>
    </Page>
  );
}
