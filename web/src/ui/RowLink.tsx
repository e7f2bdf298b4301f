import { Anchor } from '@mantine/core';
import { Link } from 'react-router';

/** The name of a table's row, which may be cut short. */
export function RowLink({ to, children }: { to: string; children: string }) {
  return (
    <Anchor component={Link} to={to} inherit fw={500} c="var(--mantine-color-text)" title={children}>
      {children}
    </Anchor>
  );
}
