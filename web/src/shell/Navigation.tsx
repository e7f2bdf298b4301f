import { Badge, Stack, Tooltip } from '@mantine/core';
import {
  IconChecklist,
  IconDatabase,
  IconFiles,
  IconHome,
  IconHourglass,
  IconLayoutGrid,
  IconPlayerPlay,
  IconSettings,
  IconSitemap,
} from '@tabler/icons-react';
import { NavLink } from 'react-router';
import { useApi } from '../api/queries.js';
import { formatCount } from '../ui/format.js';
import classes from './Frame.module.css';

const GROUPS = [
  [
    { to: '/', label: 'Home', Icon: IconHome },
    { to: '/documents', label: 'Documents', Icon: IconFiles },
    { to: '/reviews', label: 'Reviews', Icon: IconChecklist },
    { to: '/waiting', label: 'Waiting', Icon: IconHourglass },
  ],
  [
    { to: '/workflows', label: 'Workflows', Icon: IconSitemap },
    { to: '/runs', label: 'Runs', Icon: IconPlayerPlay },
    { to: '/stores', label: 'Stores', Icon: IconDatabase },
    { to: '/gallery', label: 'Gallery', Icon: IconLayoutGrid },
  ],
  [{ to: '/settings', label: 'Settings', Icon: IconSettings }],
];

export function Navigation({ narrow, onNavigate }: { narrow: boolean; onNavigate: () => void }) {
  const usage = useApi('getUsage', { query: { days: 1 } }, { refetchInterval: 30_000 });
  const pending = usage.data?.reviews.pending ?? 0;

  return (
    <Stack gap="md" flex={1}>
      {GROUPS.map((links) => (
        <Stack key={links[0]?.to} gap={2}>
          {links.map(({ to, label, Icon }) => (
            <Tooltip key={to} label={label} position="right" disabled={!narrow}>
              <NavLink to={to} className={classes.item} onClick={onNavigate}>
                <Icon size={19} stroke={1.7} aria-hidden />
                <span className={classes.label}>{label}</span>
                {to === '/reviews' && pending > 0 && (
                  <Badge className={classes.count} variant="filled" size="sm" radius="xl" px={6}>
                    {formatCount(pending)}
                  </Badge>
                )}
              </NavLink>
            </Tooltip>
          ))}
        </Stack>
      ))}
    </Stack>
  );
}
