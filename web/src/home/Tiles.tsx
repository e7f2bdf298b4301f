import { Card, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Usage } from '../../../src/api/usage.js';
import { formatCount, plural } from '../ui/format.js';
import { Time } from '../ui/Time.js';

const percent = (share: number) =>
  share.toLocaleString(undefined, { style: 'percent', maximumFractionDigits: 1 });

export function Tiles({ usage: { totals, reviews, unfinished, withoutPerson } }: { usage: Usage }) {
  const underWay = unfinished.queued + unfinished.running + unfinished.waiting;
  return (
    <SimpleGrid cols={{ base: 2, md: 5 }}>
      <Tile to="/documents" label="Documents" value={formatCount(totals.documents)}>
        {plural(totals.runs, 'run')}
        {underWay > 0 && `, ${formatCount(underWay)} under way`}
      </Tile>
      <Tile
        to="/runs?status=failed"
        label="Failed runs"
        value={formatCount(totals.failed)}
        color={totals.failed > 0 ? 'red' : undefined}
      >
        {totals.runs > 0 ? `${percent(totals.failed / totals.runs)} of all runs` : 'Nothing has run'}
      </Tile>
      <Tile to="/reviews" label="To review" value={formatCount(reviews.pending)}>
        {reviews.oldestAt ? (
          <>
            Oldest: <Time value={reviews.oldestAt} />
          </>
        ) : (
          'Nobody is needed'
        )}
      </Tile>
      <Tile
        to="/runs?status=completed"
        label="Needed no person"
        value={withoutPerson === null ? '–' : percent(withoutPerson)}
      >
        Of completed runs
      </Tile>
      <Tile to="/runs" label="Credits" value={formatCount(totals.credits)}>
        For OCR and models
      </Tile>
    </SimpleGrid>
  );
}

interface TileProps {
  to: string;
  label: string;
  value: string;
  color?: string;
  children: ReactNode;
}

function Tile({ to, label, value, color, children }: TileProps) {
  return (
    <Card component={Link} to={to}>
      <Text size="sm" fw={500} c="dimmed">
        {label}
      </Text>
      <Text fz={28} fw={600} c={color}>
        {value}
      </Text>
      <Text size="xs" c="dimmed">
        {children}
      </Text>
    </Card>
  );
}
