/** The source of time. It is injected everywhere, so that tests move time and never sleep. */
export interface Clock {
  /** Milliseconds since 1970, UTC. */
  now(): number;
  /** Calls back once, at or after `time`. The function returned calls it off. */
  at(time: number, callback: () => void): () => void;
}

// setTimeout fires at once when asked for more than 2^31 ms, so a long wait is taken in parts.
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  at(time, callback) {
    const arm = () => setTimeout(fire, Math.min(Math.max(time - Date.now(), 0), LONGEST_TIMEOUT_MS));
    const fire = () => {
      if (Date.now() >= time) callback();
      else timer = arm();
    };
    let timer = arm();
    return () => clearTimeout(timer);
  },
};

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

let lastFormatted = { time: 0, text: new Date(0).toISOString() };

/** A run's record asks for the same millisecond a dozen times over, and formatting it is not cheap. */
export function isoTime(time: number): string {
  if (time !== lastFormatted.time) lastFormatted = { time, text: new Date(time).toISOString() };
  return lastFormatted.text;
}
