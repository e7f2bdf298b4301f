import { SheafError } from '../core/errors.js';
import type { JsonObject } from '../core/json.js';
import type { Content } from '../documents/model.js';
import { readBuiltin } from './builtin.js';
import { doubtMisfits } from './custom/bounds.js';
import { readCustom } from './custom/read.js';
import { readEInvoice } from './einvoice/read.js';
import { settleDateOrder } from './fields/date-order.js';
import { type Findings, report } from './findings.js';
import { applyLessons } from './learning/apply.js';
import { taughtColumns } from './learning/columns.js';
import { withPlaces } from './locate.js';
import { propertiesOf, schemaOf } from './presets.js';
import type { Extraction, ExtractRequest } from './request.js';
import { DocumentText } from './text/document.js';
import { Locator } from './text/locator.js';

const NO_TEXT =
  'The document has no readable text: its pages are blank, or they are pictures that were not read. ' +
  'Turn OCR on, or ask for a clearer copy.';

/** Reads a document's fields from the e-invoice that it is or carries, or else from its pages. */
export function extract(content: Content, request: ExtractRequest): Extraction {
  const extraction = read(content, request);
  if (typeof request.schema !== 'string') doubtMisfits(extraction, schemaOf(request));
  else if (request.extraFields) doubtMisfits(extraction, { properties: request.extraFields });
  return extraction;
}

function read(content: Content, request: ExtractRequest): Extraction {
  const schema = schemaOf(request);
  const text = new DocumentText(content.pages, request.locale);
  const stated = embeddedFindings(content);
  if (stated) return { ...report(fromXml(stated, text, request), schema), source: 'xml' };
  if (text.lines.length === 0) throw new SheafError('document_no_text', NO_TEXT);
  return { ...report(fromPages(text, request), schema), source: 'builtin' };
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

/** The properties that the user declared, which no preset reads. */
function customProperties({ schema, extraFields }: ExtractRequest): JsonObject {
  return { ...(typeof schema === 'string' ? {} : propertiesOf(schema)), ...extraFields };
}

function fromXml(stated: Findings, text: DocumentText, request: ExtractRequest): Findings {
  const findings = text.lines.length > 0 ? withPlaces(stated, new Locator(text)) : stated;
  const source = { text, dateOrder: settleDateOrder(text) };
  return { ...findings, ...readCustom(source, customProperties(request), { findings, items: [] }) };
}

function fromPages(text: DocumentText, request: ExtractRequest): Findings {
  const reading = readBuiltin(text, request, taughtColumns(request.lessons));
  const source = { text, dateOrder: reading.dateOrder };
  const findings = { ...reading.findings, ...readCustom(source, customProperties(request), reading) };
  applyLessons(source, findings, request.lessons);
  return findings;
}
