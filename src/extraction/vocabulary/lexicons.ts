import { Lexicon } from '../text/lexicon.js';
import { de } from './de.js';
import { en } from './en.js';
import { es } from './es.js';
import { fr } from './fr.js';
import { it } from './it.js';
import { nl } from './nl.js';
import { nordic } from './nordic.js';
import { pl } from './pl.js';
import { pt } from './pt.js';
import type { Vocabulary, Wordings } from './vocabulary.js';

/** Documents mix languages, so all of them are always in use. */
const VOCABULARIES = [en, de, fr, nl, es, it, pt, pl, nordic];

function spellOut(pattern: string, numberWords: string): string[] {
  // Splitting at brackets leaves each list of alternatives at an odd index.
  const parts = pattern.split(/[()]/).map((part, index) => (index % 2 ? part.split('|') : [part]));
  const wordings = parts.reduce(
    (heads, options) => heads.flatMap((head) => options.map((option) => head + option)),
    [''],
  );
  return wordings.flatMap((wording) => withNumberWords(wording, numberWords.split('|')));
}

function withNumberWords(wording: string, words: string[]): string[] {
  return wording.includes('№')
    ? words.flatMap((word) => withNumberWords(wording.replace('№', word), words))
    : [wording];
}

function compile<Kind extends string>(
  section: (vocabulary: Vocabulary) => Partial<Record<Kind, Wordings>>,
): Lexicon<Kind> {
  const lexicon = new Lexicon<Kind>();
  for (const vocabulary of VOCABULARIES) {
    for (const [kind, wordings] of Object.entries(section(vocabulary)) as [Kind, Wordings][]) {
      const spelled = wordings.split(',').flatMap((pattern) => spellOut(pattern, vocabulary.numberWords));
      for (const wording of spelled) lexicon.add(wording, kind);
    }
  }
  return lexicon;
}

export const TITLES = compile((vocabulary) => vocabulary.titles);
export const LABELS = compile((vocabulary) => vocabulary.labels);
export const MONEY_WORDS = compile((vocabulary) => vocabulary.money);
export const COLUMNS = compile((vocabulary) => vocabulary.columns);
export const CUES = compile(({ cues }) => ({ ...cues, common: '' }));
export const LANGUAGES = compile<string>(({ language, cues }) => ({ [language]: cues.common }));
