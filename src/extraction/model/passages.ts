import type { Content } from '../../documents/model.js';
import { parseContent } from '../../documents/parse.js';
import type { Passage } from './parts.js';

export function passagesOf(content: Content): Passage[] {
  const parsed = parseContent(content);
  if (content.pages.length === 0) return [{ number: 1, text: parsed.text, rotation: null }];
  return content.pages.flatMap(({ number, blank, grid, rotation = 0 }, at) =>
    blank ? [] : { number, text: parsed.pages[at]?.text ?? '', rotation: grid ? null : rotation },
  );
}
