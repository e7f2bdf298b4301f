const MOST_STEPS = 200;

export interface History<T> {
  past: readonly T[];
  present: T;
  future: readonly T[];
  /** What the last change was to. The keystrokes in one field are one step. */
  subject?: string;
}

export function startHistory<T>(present: T): History<T> {
  return { past: [], present, future: [] };
}

export function record<T>(history: History<T>, present: T, subject?: string): History<T> {
  if (present === history.present) return history;
  const continues = subject !== undefined && subject === history.subject;
  const past = continues ? history.past : [...history.past, history.present].slice(-MOST_STEPS);
  return { past, present, future: [], subject };
}

export function undo<T>(history: History<T>): History<T> {
  const { past, present, future } = history;
  const previous = past.at(-1);
  return previous === undefined
    ? history
    : { past: past.slice(0, -1), present: previous, future: [present, ...future] };
}

export function redo<T>(history: History<T>): History<T> {
  const [next, ...future] = history.future;
  return next === undefined ? history : { past: [...history.past, history.present], present: next, future };
}
