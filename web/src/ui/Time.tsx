import { useSyncExternalStore } from 'react';

const MINUTE = 60_000;
const FULL = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const RELATIVE = new Intl.RelativeTimeFormat('en');

function onTick(notify: () => void) {
  const timer = setInterval(notify, MINUTE / 2);
  return () => clearInterval(timer);
}

function relative(date: Date): string {
  const minutes = Math.trunc((date.getTime() - Date.now()) / MINUTE);
  const distance = Math.abs(minutes);
  if (distance === 0) return date.getTime() - Date.now() > 5000 ? 'within a minute' : 'just now';
  if (distance < 60) return RELATIVE.format(minutes, 'minute');
  if (distance < 24 * 60) return RELATIVE.format(Math.round(minutes / 60), 'hour');
  return distance < 7 * 24 * 60 ? RELATIVE.format(Math.round(minutes / (24 * 60)), 'day') : DAY.format(date);
}

export function Time({ value, absolute }: { value: string | null | undefined; absolute?: boolean }) {
  const fromNow = useSyncExternalStore(onTick, () => value && relative(new Date(value)));
  if (!value) return '–';
  const full = FULL.format(new Date(value));
  return (
    <time dateTime={value} title={absolute ? value : full}>
      {absolute ? full : fromNow}
    </time>
  );
}
