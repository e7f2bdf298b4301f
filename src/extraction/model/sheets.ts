import type { Content } from '../../documents/model.js';
import { parseContent } from '../../documents/parse.js';
import type { Sheet } from './parts.js';

export function sheetsOf(content: Content): Sheet[] {
  const parsed = parseContent(content);
  if (content.pages.length === 0) return [{ number: 1, text: parsed.text, rotation: null }];
  return content.pages.flatMap(({ number, blank, grid, rotation = 0 }, at) =>
    blank ? [] : { number, text: parsed.pages[at]?.text ?? '', rotation: grid ? null : rotation },
  );
}
