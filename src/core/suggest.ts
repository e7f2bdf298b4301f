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
