import { readFileSync } from 'node:fs';
import type { JsonObject } from '../../../src/core/json.js';
import { typeset } from '../../../src/documents/formats/typeset.js';
import type { Content } from '../../../src/documents/model.js';

/** A document set in a typewriter face. Two spaces or more part its columns, and `<page>` begins a new page. */
export function typed(text: string): Content {
  return { type: 'text', pages: typeset(text.replaceAll('<page>\n', '\f')), xml: null };
}

/**
 * Invented documents in the styles of many trades and countries. Each has a title, a line of JSON with the right
 * values, and its text. A line item is `[description, quantity, unitPrice, amount]`.
 */
export function typedSamples(): { title: string; expected: JsonObject; content: Content }[] {
  const files = ['english', 'european', 'tables', 'heads', 'parties'].map((name) =>
    readFileSync(new URL(`typed/${name}.txt`, import.meta.url), 'utf8'),
  );
  const samples = files.flatMap((file) => file.split(/^=== /m).slice(1));
  return samples.map((sample) => {
    const [title = '', expected = '', ...lines] = sample.split('\n');
    return { title, expected: JSON.parse(expected), content: typed(lines.join('\n')) };
  });
}
