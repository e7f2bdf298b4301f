const digitsOf = (text: string) => [...text].map(Number);
const weighted = (text: string, weights: number[]) =>
  weights.reduce((sum, weight, at) => sum + weight * Number(text[at]), 0);

function mod97(text: string): number {
  return Number(BigInt([...text].map((character) => Number.parseInt(character, 36)).join('')) % 97n);
}

/** Takes the IBAN in capitals and without spaces. */
export function isValidIban(iban: string): boolean {
  return /^[A-Z]{2}\d\d[A-Z\d]{11,30}$/.test(iban) && mod97(iban.slice(4) + iban.slice(0, 4)) === 1;
}

/** A United States routing number. */
export function isValidRoutingNumber(number: string): boolean {
  return /^\d{9}$/.test(number) && weighted(number, [3, 7, 1, 3, 7, 1, 3, 7, 1]) % 10 === 0;
}

function passesLuhn(number: string): boolean {
  const digits = digitsOf(number).reverse();
  const sum = digits.reduce(
    (total, digit, at) => total + (at % 2 ? ((2 * digit) % 10) + Math.floor(digit / 5) : digit),
    0,
  );
  return sum % 10 === 0;
}

/** ISO 7064, MOD 11,10. */
function passesHybrid(number: string): boolean {
  const carry = digitsOf(number.slice(0, -1)).reduce(
    (product, digit) => (2 * ((digit + product) % 10 || 10)) % 11,
    10,
  );
  return (11 - carry) % 10 === Number(number.at(-1));
}

function passesGstin(id: string): boolean {
  const products = [...id.slice(0, 14)].map(
    (character, at) => Number.parseInt(character, 36) * (1 + (at % 2)),
  );
  const sum = products.reduce((total, product) => total + Math.floor(product / 36) + (product % 36), 0);
  return (36 - (sum % 36)) % 36 === Number.parseInt(id.slice(14), 36);
}

const TAX_ID_CHECKS: [shape: RegExp, passes: (number: string) => boolean][] = [
  [/^DE(\d{9})$/, passesHybrid],
  [/^FR(\d{11})$/, (n) => (12 + 3 * (Number(n.slice(2)) % 97)) % 97 === Number(n.slice(0, 2))],
  [/^BE([01]\d{9})$/, (n) => 97 - (Number(n.slice(0, 8)) % 97) === Number(n.slice(8))],
  [/^IT(\d{11})$/, passesLuhn],
  [/^NL(\d{9}B\d\d)$/, (n) => mod97(`NL${n}`) === 1 || weighted(n, [9, 8, 7, 6, 5, 4, 3, 2, -1]) % 11 === 0],
  [/^PT(\d{9})$/, (n) => ((11 - (weighted(n, [9, 8, 7, 6, 5, 4, 3, 2]) % 11)) % 11) % 10 === Number(n[8])],
  [/^GB(\d{9})$/, (n) => [0, 42].includes(weighted(n, [8, 7, 6, 5, 4, 3, 2, 10, 1]) % 97)],
  [/^(\d\d[A-Z]{5}\d{4}[A-Z][A-Z\d]{3})$/, passesGstin],
];

/** Undefined for a kind of tax id whose check digit is not known here. */
export function isValidTaxId(id: string): boolean | undefined {
  for (const [shape, passes] of TAX_ID_CHECKS) {
    const number = shape.exec(id)?.[1];
    if (number) return passes(number);
  }
  return undefined;
}
