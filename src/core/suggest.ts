import { distance } from 'fastest-levenshtein';

/** A sentence to append to an error: the nearest known name, or nothing if none is near. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const name of known) {
    const apart = distance(typed.toLowerCase(), name.toLowerCase());
    if (apart < bestDistance) {
      best = name;
      bestDistance = apart;
    }
  }
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}

/** In shorter names, one letter often makes another word. */
const SHORTEST_MISSPELT = 5;

/** The known name that is a single slip of the hand away. For where an unknown name is no fault in itself. */
export function misspeltAs(typed: string, known: string[]): string | undefined {
  if (known.includes(typed) || typed.length < SHORTEST_MISSPELT) return undefined;
  const isNumbered = /\d$/.test(typed);
  return known.find((name) => distance(typed.toLowerCase(), name.toLowerCase()) <= (isNumbered ? 0 : 1));
}
