import type { Box, Page, Word } from '../model.js';

export interface SourceWord extends Word {
  /** A worksheet's number, which is exact whatever decimal mark the document's text uses. */
  value?: number;
}

/** A stretch of one line's text. */
export interface Span {
  line: Line;
  start: number;
  end: number;
}

export interface PlacedWord extends SourceWord {
  /** Where the word begins in its line's text. */
  start: number;
}

/** Words with no more than ordinary spaces between them: a cell, a label, a line of an address. */
export interface Phrase extends Span {
  text: string;
  box: Box;
  words: PlacedWord[];
  /** The height of its type. */
  size: number;
  bold: boolean;
}

export interface Line {
  page: PageLayout;
  /** Its place among the page's lines. */
  index: number;
  /** Words are parted by a space and phrases by a tab. */
  text: string;
  box: Box;
  size: number;
  phrases: Phrase[];
}

export interface PageLayout extends Pick<Page, 'number' | 'width' | 'height' | 'source' | 'rules'> {
  lines: Line[];
}
