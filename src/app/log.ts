import { pino } from 'pino';
import type { Log } from '../core/log.js';

/** One JSON object a line, on standard error. */
export function serviceLog(): Log {
  return pino(
    { timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    process.stderr,
  );
}
