const BAR_WIDTH = 24;
const ERASE_LINE = '\r\x1b[K';

let shown = false;

/** Draws over the last bar, and only on a terminal. */
export function showProgress(done: number, total: number): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  const filled = Math.floor((BAR_WIDTH * done) / Math.max(total, 1));
  const line = `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${done}/${total}`;
  process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  shown = true;
}

export function clearProgress(): void {
  if (shown) process.stderr.write(ERASE_LINE);
  shown = false;
}
