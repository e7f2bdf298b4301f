const YES = /^(?:yes|y|true|x|ja|oui|s[iíì]|sim|[✓✔☑☒])$/iu;
const NO = /^(?:no|n|false|nein|non|nee|não|☐)$/iu;
const BOX = /\s*([☐☑☒])\s*/u;

/** Of options with a box before or after each, the one that is ticked. Any other text is given back as it is. */
export function tickedOption(printed: string): string | undefined {
  // Splitting leaves each box at an odd index.
  const parts = printed.split(BOX);
  if (parts.length < 5) return printed;
  const toOption = parts[0] === '' ? 1 : -1;
  const ticked = parts.flatMap((part, at) => (at % 2 && part !== '☐' ? (parts[at + toOption] ?? []) : []));
  return ticked.length === 1 ? ticked[0] : undefined;
}

export function yesOrNo(printed: string): boolean | undefined {
  return YES.test(printed) || (NO.test(printed) ? false : undefined);
}
