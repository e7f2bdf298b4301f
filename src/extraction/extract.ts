import { SheafError } from '../core/errors.js';
import type { Content } from '../documents/model.js';
import { readBuiltin } from './builtin.js';
import { readEInvoice } from './einvoice/read.js';
import { type Findings, report } from './findings.js';
import { schemaOf } from './presets.js';
import type { Extraction, ExtractRequest } from './request.js';
import { DocumentText } from './text/document.js';

/** Reads a document's fields from the e-invoice that it is or carries, or else from its pages. */
export function extract(content: Content, request: ExtractRequest): Extraction {
  const schema = schemaOf(request);
  const stated = embeddedFindings(content);
  if (stated) return { ...report(stated, schema), source: 'xml' };
  const text = new DocumentText(content.pages, request.locale);
  if (text.lines.length === 0) {
    const message =
      'The document has no readable text: its pages are blank, or they are images that were not read. Turn OCR on, or ask for a clearer copy.';
    throw new SheafError('document_no_text', message);
  }
  return { ...report(readBuiltin(text, request).findings, schema), source: 'builtin' };
}

function embeddedFindings(content: Content): Findings | undefined {
  if (content.xml === null) return undefined;
  try {
    return readEInvoice(content.xml);
  } catch (error) {
    // The printed pages say the same as a broken attachment would have.
    if (error instanceof SheafError && content.type === 'pdf') return undefined;
    throw error;
  }
}
