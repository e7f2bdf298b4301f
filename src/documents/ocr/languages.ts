import { SheafError } from '../../core/errors.js';

/** Each language's Tesseract data, and words that give it away, written without their accents. */
const LANGUAGES = {
  en: {
    data: 'eng',
    words: 'the and of for to your you invoice amount due tax thank payment receipt quantity price',
  },
  de: {
    data: 'deu',
    words: 'der die das und fur mit von wir sie bitte rechnung betrag menge summe mwst gmbh datum',
  },
  fr: {
    data: 'fra',
    words: 'le les et du pour vous votre au facture montant tva ht ttc prix quantite paiement',
  },
  nl: {
    data: 'nld',
    words: 'het een van voor uw op factuur bedrag btw aantal totaal prijs omschrijving kvk',
  },
  es: {
    data: 'spa',
    words: 'el los las y por su factura fecha importe cantidad precio pago cif descripcion',
  },
  it: {
    data: 'ita',
    words: 'il di della per che fattura importo totale prezzo quantita imponibile descrizione',
  },
  pt: {
    data: 'por',
    words: 'os do da em nao com fatura valor quantidade preco descricao contribuinte vencimento',
  },
} as const;

export type Language = keyof typeof LANGUAGES;

const ALL = Object.keys(LANGUAGES) as Language[];

export function dataNameOf(language: Language): string {
  return LANGUAGES[language].data;
}

export function withoutAccents(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '');
}

/** Takes `de`, `de-AT` or `deu`. None means all. */
export function checkLanguages(names: string[] = []): Language[] {
  if (names.length === 0) return ALL;
  return names.map((name) => {
    const code = name.trim().toLowerCase().split(/[-_]/)[0];
    const language = ALL.find((known) => known === code || dataNameOf(known) === code);
    if (language) return language;
    throw new SheafError('unknown_language', `OCR has no language "${name}". Choose from ${ALL.join(', ')}.`);
  });
}

/** On a tie, the first of the candidates. */
export function likeliestLanguage(words: string[], candidates: Language[]): Language {
  const seen = new Set(
    withoutAccents(words.join(' '))
      .toLowerCase()
      .split(/[^a-z]+/),
  );
  const scores = candidates.map(
    (language) => LANGUAGES[language].words.split(' ').filter((word) => seen.has(word)).length,
  );
  return candidates[scores.indexOf(Math.max(...scores))] ?? 'en';
}
