import type { Random } from './random.js';
import { LANGUAGES, type Language, type Term, wordingsOf } from './wordings.js';

export type ColumnName =
  'position' | 'sku' | 'description' | 'quantity' | 'unit' | 'unitPrice' | 'taxRate' | 'amount';

const COLUMN_ORDERS: ColumnName[][] = [
  ['description', 'quantity', 'unitPrice', 'amount'],
  ['quantity', 'description', 'unitPrice', 'amount'],
  ['description', 'unitPrice', 'quantity', 'taxRate', 'amount'],
  ['position', 'description', 'quantity', 'unit', 'unitPrice', 'amount'],
  ['sku', 'description', 'quantity', 'unitPrice', 'amount', 'taxRate'],
  ['position', 'sku', 'description', 'quantity', 'unit', 'unitPrice', 'taxRate', 'amount'],
  ['quantity', 'unit', 'sku', 'description', 'unitPrice', 'amount'],
];
const SIGNS = { EUR: '€', GBP: '£', USD: '$', CHF: 'CHF' };

/** One supplier's habits, which stay the same on all its documents. */
export class Style {
  readonly language: Language;
  readonly currency: keyof typeof SIGNS;
  readonly columns: ColumnName[];
  readonly fields: 'beside' | 'inline' | 'under';
  readonly parties: 'labelled' | 'letterhead' | 'window';
  readonly totals: 'right' | 'left' | 'row';
  readonly headings: 'as the cells' | 'left' | 'centre';
  /** Where a row's figures stand when its description wraps. */
  readonly figures: 'top' | 'middle' | 'bottom';
  readonly size: number;
  readonly repeatsHeadings: boolean;
  readonly carriesSum: boolean;
  readonly signsEveryAmount: boolean;
  readonly pricesIncludeTax: boolean;
  readonly #marks: string;
  readonly #dates: 'iso' | 'numeric' | 'long';
  readonly #choice: number;

  constructor(random: Random, language?: Language) {
    const anyLanguage = random.pick(['en', 'en', ...LANGUAGES] as const);
    this.language = language ?? anyLanguage;
    const isEnglish = this.language === 'en';
    this.currency = random.pick(
      isEnglish ? (['GBP', 'USD', 'EUR'] as const) : (['EUR', 'EUR', 'CHF'] as const),
    );
    const marks = random.pick(isEnglish ? [',.', '.'] : ['.,', ' ,', ',']);
    this.#marks = this.currency === 'CHF' ? "'." : marks;
    this.#dates = random.pick(['iso', 'numeric', 'numeric', 'long'] as const);
    this.#choice = random.int(0, 1_000_000);
    this.columns = random.pick(COLUMN_ORDERS);
    this.fields = random.pick(['beside', 'inline', 'under'] as const);
    this.parties = random.pick(['labelled', 'letterhead', 'window'] as const);
    this.totals = random.pick(['right', 'right', 'left', 'row'] as const);
    this.headings = random.pick(['as the cells', 'as the cells', 'left', 'centre'] as const);
    this.figures = random.pick(['top', 'top', 'middle', 'bottom'] as const);
    this.size = random.pick([8, 8.5, 9]);
    this.repeatsHeadings = random.chance(0.75);
    this.carriesSum = random.chance(0.5);
    this.signsEveryAmount = random.chance(0.4);
    this.pricesIncludeTax = random.chance(0.15);
  }

  word(term: Term): string {
    const wordings = wordingsOf(term, this.language);
    return wordings[Math.floor(this.#choice / term.length) % wordings.length] as string;
  }

  number(value: number, decimals = 2): string {
    const [whole = '', fraction] = value.toFixed(decimals).split('.');
    const grouped = whole.replace(/\B(?=(\d{3})+$)/g, this.#marks.slice(0, -1));
    return fraction ? grouped + this.#marks.slice(-1) + fraction : grouped;
  }

  money(value: number, isSigned = this.signsEveryAmount): string {
    if (!isSigned) return this.number(value);
    const sign = SIGNS[this.currency];
    if (this.language !== 'en') return `${this.number(value)} ${sign}`;
    return `${value < 0 ? '-' : ''}${sign}${this.number(Math.abs(value))}`;
  }

  date(iso: string): string {
    if (this.#dates === 'iso') return iso;
    const english = this.currency === 'USD' ? 'en-US' : 'en-GB';
    const isLong = this.#dates === 'long';
    const format = { day: isLong ? 'numeric' : '2-digit', month: isLong ? 'long' : '2-digit' } as const;
    const options = { ...format, year: 'numeric', timeZone: 'UTC' } as const;
    return new Date(iso).toLocaleDateString(this.language === 'en' ? english : this.language, options);
  }
}
