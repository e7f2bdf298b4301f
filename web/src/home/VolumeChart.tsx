import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from 'recharts';
import type { Usage } from '../../../src/api/usage.js';
import { AXIS, TEXT, TOOLTIP } from '../ui/chart-look.js';
import { formatCount } from '../ui/format.js';

const DAY = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short', timeZone: 'UTC' });
const SERIES = [
  { dataKey: 'completed', name: 'Completed', fill: 'var(--mantine-color-indigo-5)' },
  { dataKey: 'failed', name: 'Failed', fill: 'var(--mantine-color-red-7)' },
  { dataKey: 'other', name: 'Unfinished or cancelled', fill: 'var(--mantine-color-gray-5)' },
];

export default function VolumeChart({ days }: Pick<Usage, 'days'>) {
  const data = days.map(({ date, runs, completed, failed }) => ({
    day: DAY.format(new Date(date)),
    completed,
    failed,
    other: runs - completed - failed,
  }));
  return (
    <BarChart responsive width="100%" height={220} data={data} aria-label="Runs each day">
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis dataKey="day" minTickGap={32} {...AXIS} />
      <YAxis tickFormatter={formatCount} allowDecimals={false} width="auto" {...AXIS} />
      <Tooltip cursor={{ fill: 'var(--mantine-color-gray-light)' }} {...TOOLTIP} />
      <Legend iconType="circle" iconSize={8} formatter={(name) => <span style={TEXT}>{name}</span>} />
      {SERIES.map((series) => (
        <Bar key={series.dataKey} stackId="runs" maxBarSize={36} isAnimationActive={false} {...series} />
      ))}
    </BarChart>
  );
}
