/** What came of reading text that a person typed. Text with two meanings gives both, never a guess. */
export type Reading<T> =
  { kind: 'ok'; value: T } | { kind: 'ambiguous'; candidates: T[] } | { kind: 'invalid' };

export const INVALID: Reading<never> = Object.freeze({ kind: 'invalid' });

/** The one convention that the samples bear out. Undefined if none does, or if they disagree. */
export function provenBy<T>(
  samples: Iterable<string>,
  proofOf: (sample: string) => T | undefined,
): T | undefined {
  let proven: T | undefined;
  for (const sample of samples) {
    const proof = proofOf(sample);
    if (proof === undefined) continue;
    if (proven !== undefined && proof !== proven) return undefined;
    proven = proof;
  }
  return proven;
}
