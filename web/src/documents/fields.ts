import { type FieldEvidenceRecord, fieldEvidence } from '../../../src/api/reviews.js';
import type { StepRecord } from '../../../src/api/runs.js';
import { isObject, type Json, type JsonObject, ownValue, type Path } from '../../../src/core/json.js';
import { formatPath, valueAt } from '../../../src/core/path.js';
import { sentence } from '../ui/format.js';

export interface Field {
  path: string;
  label: string;
  value: Json;
  evidence: FieldEvidenceRecord | undefined;
}

export interface FieldTable {
  label: string;
  /** Only those that some row has a value for. */
  columns: string[];
  rows: Field[][];
}

export interface Extraction {
  found: Field[];
  /** The labels of fields that are not on the document. */
  absent: string[];
  tables: FieldTable[];
  reading: string | undefined;
}

const factOf = (step: StepRecord, name: string) => valueAt(step.metadata, ['extract', name]);

const membersOf = (value: Json[] | JsonObject) =>
  Array.isArray(value) ? value.entries() : Object.entries(value);

export function isExtraction(step: StepRecord): boolean {
  return isObject(step.payload) && isObject(factOf(step, 'fields'));
}

/** An Extract step's result, sorted into single values and tables, each value with its place on the page. */
export function extractionOf(step: StepRecord): Extraction {
  const evidence = factOf(step, 'fields');
  const reading = factOf(step, 'reading');
  const result: Extraction = { found: [], absent: [], tables: [], reading: reading?.toString() };

  function fieldAt(path: Path): Field {
    const given = isObject(evidence) ? ownValue(evidence, formatPath(path)) : undefined;
    return {
      path: formatPath(path),
      label: sentence(path.map((part) => (typeof part === 'number' ? part + 1 : part)).join(' ')),
      value: valueAt(step.payload, path) ?? null,
      evidence: fieldEvidence.safeParse(given).data,
    };
  }

  function tableAt(path: Path, items: JsonObject[]): FieldTable {
    const names = [...new Set(items.flatMap(Object.keys))];
    const filled = names.filter((name) => items.some((item) => item[name] != null));
    const rows = items.map((_, row) => filled.map((name) => fieldAt([...path, row, name])));
    return { label: fieldAt(path).label, columns: filled.map(sentence), rows };
  }

  function visit(value: Json, path: Path): void {
    const { label } = fieldAt(path);
    if (value === null || (Array.isArray(value) && value.length === 0)) {
      result.absent.push(label);
    } else if (Array.isArray(value) && value.every(isObject)) {
      result.tables.push(tableAt(path, value));
    } else if (typeof value === 'object') {
      for (const [key, member] of membersOf(value)) visit(member, [...path, key]);
    } else {
      result.found.push(fieldAt(path));
    }
  }

  visit(step.payload, []);
  result.tables.sort((a, b) => b.columns.length - a.columns.length);
  return result;
}

const MONEY = /(^|\.)(subtotal|tax|total|amount|base|unitPrice)$/;

export function valueText({ path, value }: Field): string {
  if (typeof value === 'number' && MONEY.test(path)) {
    return value.toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 10 });
  }
  if (typeof value === 'string' && path === 'documentType') return sentence(value);
  if (value === null) return '';
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
