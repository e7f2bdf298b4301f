export const TEXT = { color: 'var(--mantine-color-text)' };

export const AXIS = {
  tick: { fill: 'var(--mantine-color-dimmed)', fontSize: 12 },
  tickLine: false,
  axisLine: false,
};

export const TOOLTIP = {
  contentStyle: { background: 'var(--surface)', borderColor: 'var(--line)', borderRadius: 8 },
  itemStyle: TEXT,
  separator: ': ',
};
