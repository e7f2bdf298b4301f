/** Signs that stand for one currency. `$`, `kr` and `¥` stand for several, and the rest of the page decides. */
export const CURRENCY_SIGNS: Record<string, string> = {
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  '₪': 'ILS',
  '₩': 'KRW',
  '₺': 'TRY',
  '₽': 'RUB',
  '₱': 'PHP',
  '฿': 'THB',
  '₫': 'VND',
  '₦': 'NGN',
  '₴': 'UAH',
  US$: 'USD',
  $US: 'USD',
  A$: 'AUD',
  AU$: 'AUD',
  C$: 'CAD',
  CA$: 'CAD',
  NZ$: 'NZD',
  S$: 'SGD',
  HK$: 'HKD',
  MX$: 'MXN',
  NT$: 'TWD',
  R$: 'BRL',
  Rs: 'INR',
  RM: 'MYR',
  Rp: 'IDR',
  Ksh: 'KES',
  KSh: 'KES',
  Dhs: 'AED',
  Fr: 'CHF',
  SFr: 'CHF',
  TL: 'TRY',
  zł: 'PLN',
  Kč: 'CZK',
  Ft: 'HUF',
  lei: 'RON',
  Euro: 'EUR',
  EURO: 'EUR',
  euro: 'EUR',
  EUROS: 'EUR',
  Euros: 'EUR',
  euros: 'EUR',
  Eur: 'EUR',
  円: 'JPY',
  元: 'CNY',
};

/** Currencies as a sentence names them, in lower case and without full stops. */
export const CURRENCY_NAMES: Record<string, string> = {
  'us dollar': 'USD',
  'canadian dollar': 'CAD',
  'australian dollar': 'AUD',
  'new zealand dollar': 'NZD',
  'singapore dollar': 'SGD',
  'hong kong dollar': 'HKD',
  rupee: 'INR',
  r: 'ZAR',
  n: 'NGN',
};

/** For each shared sign: what on a page points to each currency. The last one is the usual meaning. */
export const SHARED_SIGNS: Record<string, [code: string, clue: RegExp][]> = {
  $: [
    ['AUD', /\bABN\b|\bBSB\b/],
    ['NZD', /\.nz\b|\bNew Zealand\b/],
    ['CAD', /\b(?:HST|QST|PST|TVQ)\b|RT ?0001/],
    ['SGD', /\bUEN\b|\.sg\b/],
    ['MXN', /\bRFC\b|\bCFDI\b/],
    ['USD', /\b[A-Z]{2},? \d{5}\b|\bUnited States\b|\bUSA\b/],
  ],
  kr: [
    ['NOK', /\bMVA\b|\bNor(?:ge|way)\b|\.no\b/i],
    ['DKK', /\bCVR\b|\bD[ae]nmark\b|\.dk\b/i],
    ['SEK', /\bSverige\b|\bSweden\b|\bbankgiro\b|\.se\b/i],
  ],
  '¥': [
    ['CNY', /\bChina\b|\bRMB\b|\.cn\b/],
    ['JPY', /\bJapan\b|\.jp\b/],
  ],
};

/** A party in one of these may mean its own dollar, though it often bills in US dollars. */
export const DOLLAR_COUNTRIES = /\b(?:Australia|Canada|Hong Kong|Singapore|Mexico|Taiwan)\b/i;

/** ISO 4217 codes in wide use. The whole list has too many that are also words: ALL, TOP, CUP, PEN, GEL. */
export const CURRENCY_CODES =
  `AED ARS AUD BDT BGN BHD BRL CAD CHF CLP CNY COP CZK DKK EGP EUR GBP GHS HKD HUF IDR
  ILS INR ISK JOD JPY KES KRW KWD LKR MAD MXN MYR NGN NOK NZD OMR PHP PKR PLN QAR RON RSD RUB SAR SEK SGD THB TND
  TRY TWD UAH USD UYU VND XAF XOF XPF ZAR`.split(/\s+/);

/**
 * The rand and the naira. A single letter also begins codes, so it must stand straight before an amount with cents.
 * `N0.59` is how OCR reads a house number.
 */
const LETTER_SIGN = String.raw`(?:R|N(?!0))(?=\d{1,3}(?:[, ]?\d{3})*\.\d\d(?![\w./-]))`;

/** Any of the above, as the source of a regular expression. */
export const CURRENCY = [...Object.keys(CURRENCY_SIGNS), ...Object.keys(SHARED_SIGNS), ...CURRENCY_CODES]
  .sort((a, b) => b.length - a.length)
  .map((sign) => sign.replace('$', '\\$&'))
  .concat(LETTER_SIGN)
  .join('|');
