import { isObject, type JsonObject } from '../../core/json.js';
import { Finding, type Findings, type Found } from '../findings.js';
import type { Item } from '../items/item.js';
import { propertiesOf } from '../presets.js';
import { keyOf } from '../text/lexicon.js';
import { namesake, synonym } from './aliases.js';
import { readList } from './lists.js';
import { type Property, propertyOf } from './property.js';
import { labelledValues, readScalar, type Source } from './scalars.js';

/** What the presets' stages found, which a user's schema often asks for under names of its own. */
interface Known {
  findings: Findings;
  items: Item[];
}

export function readCustom(source: Source, properties: JsonObject, { findings, items }: Known): Findings {
  // The presets' `orderDate` is the document's own date, and an invoice prints its order's date apart from that.
  const isOrder = (findings.documentType as Finding | undefined)?.value === 'purchase_order';
  const known = { items, findings: isOrder ? findings : { ...findings, orderDate: undefined } };
  const pairs = Object.entries(properties).map(([name, shape]) => [
    name,
    readProperty(source, propertyOf(name, shape), known),
  ]);
  return Object.fromEntries(pairs);
}

function readProperty(source: Source, property: Property, known: Known): Found {
  if (property.type === 'object') return readObject(source, property, known);
  if (property.type === 'array') return readArray(source, property, known);
  const standard = namesake(property, known.findings) ?? synonym(property, known.findings, 'document');
  // Labels that the user gave come first. A bare name is better served by the stages that check the sums.
  if (property.schema.labels) return readScalar(source, property) ?? standard;
  return standard ?? readScalar(source, property);
}

/** `vendor: { name }` asks for what the presets call `vendorName`. */
function readObject(source: Source, { name, schema }: Property, known: Known): Findings {
  const pairs = Object.entries(propertiesOf(schema)).map(([member, shape]) => {
    const qualified = propertyOf(`${name}_${member}`, shape);
    const found = qualified.type === 'object' ? undefined : readProperty(source, qualified, known);
    return [member, found ?? readMember(source, propertyOf(member, shape), name, known)];
  });
  return Object.fromEntries(pairs);
}

/** The date on a page is seldom that of `delivery: { date }`, and the presets' `address` is the vendor's. */
function readMember(source: Source, member: Property, group: string, known: Known): Found {
  const isSpecific = member.schema.labels || member.wordings.some((wording) => wording.includes(' '));
  if (isSpecific || ['object', 'array'].includes(member.type)) return readProperty(source, member, known);
  const standard = keyOf(member.name) === 'address' ? undefined : namesake(member, known.findings);
  const found = standard instanceof Finding ? standard : readScalar(source, member);
  return found?.doubted(`Nothing on the page says that it belongs to "${group}".`);
}

function readArray(source: Source, property: Property, known: Known): Found {
  const shape = isObject(property.schema.items) ? property.schema.items : {};
  const members = Object.entries(propertiesOf(shape)).map(([name, member]) => propertyOf(name, member));
  const standard = namesake(property, known.findings) as Found[] | undefined;
  if (members.length === 0) {
    const { type } = propertyOf(property.name, shape);
    const values = labelledValues(source, { ...property, schema: shape, type }).filter(
      ({ score }) => score >= 7,
    );
    const distinct = new Map(values.map(({ finding }) => [finding.value, finding]));
    if (distinct.size > 0) return [...distinct.values()];
    return standard?.every((each) => each instanceof Finding) ? standard : undefined;
  }
  const lines = (known.findings.lines ?? []) as Findings[];
  const entries =
    standard && standard !== lines
      ? (standard as Findings[]).map((each) => ({ known: each }))
      : lines.map((line, at) => ({ printed: known.items[at]?.printed, known: line }));
  return readList(source, members, entries);
}
