import { useNavigate } from 'react-router';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, TOOLTIP } from '../ui/chart-look.js';
import { formatNumber } from '../ui/format.js';
import type { Point } from './points.js';

const DAY = 86_400_000;
const MOST_DOTS = 60;
const COLOR = 'var(--mantine-color-indigo-5)';
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export default function HistoryChart({ points, name }: { points: Point[]; name: string }) {
  const navigate = useNavigate();
  const span = (points.at(-1)?.time ?? 0) - (points[0]?.time ?? 0);
  const tickFormat = span > DAY ? DATE : TIME;
  // Entries that were imported together share one time, and would stand on top of each other.
  const byTime = new Set(points.map(({ time }) => time)).size === points.length;

  function openRun({ activeIndex }: { activeIndex?: unknown }) {
    const runId = activeIndex != null && points[Number(activeIndex)]?.runId;
    if (runId) void navigate(`/runs/${runId}`);
  }

  return (
    <LineChart
      responsive
      width="100%"
      height={220}
      data={points}
      aria-label={`${name} over time`}
      onClick={openRun}
      style={{ cursor: points.some(({ runId }) => runId) ? 'pointer' : undefined }}
    >
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        dataKey="time"
        {...(byTime && { type: 'number', scale: 'time', domain: ['dataMin', 'dataMax'] })}
        tickFormatter={(time) => tickFormat.format(time)}
        minTickGap={48}
        padding={{ left: 16, right: 16 }}
        {...AXIS}
      />
      <YAxis
        domain={['auto', 'auto']}
        niceTicks="snap125"
        tickFormatter={formatNumber}
        width="auto"
        {...AXIS}
      />
      <Tooltip
        labelFormatter={(time) => FULL.format(Number(time))}
        formatter={(value) => formatNumber(Number(value))}
        {...TOOLTIP}
      />
      <Line
        dataKey="value"
        name={name}
        stroke={COLOR}
        strokeWidth={2}
        dot={points.length <= MOST_DOTS && { fill: COLOR }}
        isAnimationActive={false}
      />
    </LineChart>
  );
}
