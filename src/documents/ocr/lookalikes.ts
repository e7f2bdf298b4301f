/** Mends O for 0 and l for I where the rest of the word leaves no doubt. A code that mixes letters and digits stays. */
export function withoutLookalikes(text: string): string {
  if (/^\d[\dOo.,/:-]*\d$/.test(text)) return text.replace(/o/gi, '0');
  if (/^[A-Z]{2,}(0[A-Z]{2,})+\W?$/.test(text)) return text.replaceAll('0', 'O');
  if (/^[A-Z]{3,}(l[A-Z]*)+\W?$/.test(text)) return text.replaceAll('l', 'I');
  return text.replace(/O(?=[.,]\d\d$)/, (letter) => (/^\W?[A-Z]{0,2}\d*O[.,]/.test(text) ? '0' : letter));
}
