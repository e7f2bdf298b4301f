/** What a file is, told by its bytes. */
export type DocumentType =
  'pdf' | 'png' | 'jpeg' | 'webp' | 'tiff' | 'docx' | 'xlsx' | 'csv' | 'eml' | 'xml' | 'text' | 'unknown';

/** `[left, top, right, bottom]` in the page's units, from its top left corner with the text upright. */
export type Box = [left: number, top: number, right: number, bottom: number];

export interface Word {
  text: string;
  /** As tall as the font's line, not the glyphs, so that the words of one line share a top and bottom. */
  box: Box;
  bold?: boolean;
  /** Runs in another direction than the page's text, as a margin note or a watermark does. It is on no line. */
  sideways?: boolean;
  /** From 0 to 1. Only OCR sets it. */
  confidence?: number;
}

export interface Page {
  /** From 1. */
  number: number;
  /** In points. Scans and images are scaled to a paper-like size, so that one set of distances fits all. */
  width: number;
  height: number;
  source: 'text' | 'ocr' | 'grid';
  /** Degrees clockwise by which the page was turned to make its text upright and level. Absent for none. */
  rotation?: number;
  /** What is wrong with the page's own text. It is why OCR read the page, or would have if it were allowed. */
  textLayer?: 'missing' | 'garbage';
  /** Nothing is on it, or only the specks of a scanner. A page with a picture and no words is not blank. */
  blank?: boolean;
  /** Empty for a spreadsheet's page, which has a grid instead. */
  words: Word[];
  /** The cells of a CSV file or of one worksheet, row by row. Dates are ISO text. */
  grid?: Grid;
  /** Its tables, where the file states them as DOCX does. Their text is among the words too. */
  statedTables?: StatedTable[];
  /** The straight lines that a PDF draws, if any of them is level. */
  rules?: Rules;
}

export interface StatedTable {
  /** The part of the page that it takes up. */
  box: Box;
  /** All of its rows. Absent where it goes on from the page before. */
  grid?: Grid;
}

/** A straight line: where it lies, and where it begins and ends along its own direction. */
export type Rule = [at: number, from: number, to: number];

export interface Rules {
  level: Rule[];
  upright: Rule[];
}

/** In points. Rules that come this close to each other meet. */
export const RULE_PLAY = 3;

export type Cell = string | number | boolean | null;

export interface Grid {
  name: string | null;
  rows: Cell[][];
}

/** A file, read. It is plain JSON, so that it can leave the pool and be kept by the file's hash. */
export interface Content {
  type: DocumentType;
  pages: Page[];
  /** The text of an XML file, or of the e-invoice that a PDF carries. */
  xml: string | null;
}
