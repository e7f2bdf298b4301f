import { Lexicon } from '../text/lexicon.js';
import { de } from './de.js';
import { en } from './en.js';
import { es } from './es.js';
import { fr } from './fr.js';
import { it } from './it.js';
import { nl } from './nl.js';
import { pt } from './pt.js';
import type { Vocabulary, Wordings } from './vocabulary.js';

/** Documents mix languages, so all of them are always in use. */
const VOCABULARIES = [en, de, fr, nl, es, it, pt];
const INNERMOST_CHOICE = /\(([^()]*)\)/;

function spellOut(pattern: string): string[] {
  const choice = INNERMOST_CHOICE.exec(pattern);
  if (!choice) return [pattern];
  const options = (choice[1] as string).split('|');
  return [...new Set(options.flatMap((option) => spellOut(pattern.replace(choice[0], option))))];
}

function compile<Kind extends string>(
  section: (vocabulary: Vocabulary) => Partial<Record<Kind, Wordings>>,
): Lexicon<Kind> {
  const lexicon = new Lexicon<Kind>();
  for (const vocabulary of VOCABULARIES) {
    for (const [kind, wordings] of Object.entries(section(vocabulary)) as [Kind, Wordings][]) {
      const patterns = wordings.replaceAll('№', `(${vocabulary.numberWords})`).split(',');
      for (const wording of patterns.flatMap(spellOut)) lexicon.add(wording, kind);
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
