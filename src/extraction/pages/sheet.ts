import type { Content, Page } from '../../documents/model.js';
import { parseContent } from '../../documents/parse.js';
import { DocumentText } from '../text/document.js';

/** One page, read apart from its neighbours, because they may belong to other documents. */
export class Sheet {
  #text: string | undefined;

  constructor(readonly page: Page) {}

  get number(): number {
    return this.page.number;
  }

  /** The same text that Parse gives, so that a user can see what a rule sees. */
  get text(): string {
    this.#text ??= parseContent({ type: 'pdf', pages: [this.page], xml: null }).text;
    return this.#text;
  }

  get isBlank(): boolean {
    // A picture that was not read has no text either, but there is something on it.
    const { blank, source, textLayer } = this.page;
    return blank ?? (source !== 'ocr' && textLayer === undefined && this.text.trim() === '');
  }

  /** Made afresh each time, so that a long stack never has all its layouts in memory. */
  layOut(): DocumentText {
    return new DocumentText([this.page], undefined);
  }
}

export function sheetsOf({ pages }: Content): Sheet[] {
  return pages.map((page) => new Sheet(page));
}
