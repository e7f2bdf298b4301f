import type { Span } from '../documents/layout/model.js';
import { Finding, type Findings, type Found } from './findings.js';
import type { Locator, Occurrence } from './text/locator.js';

const LINES_OF_A_ROW = 4;

/** Gives values that came from elsewhere, such as XML or a model, the places where they are printed. */
export function withPlaces(findings: Findings, locator: Locator): Findings {
  const place = (found: Found): Found => {
    if (found instanceof Finding) return placed(found, locator.find(found.value)[0]);
    if (Array.isArray(found)) return placeList(found, locator, place);
    return found && Object.fromEntries(Object.entries(found).map(([name, member]) => [name, place(member)]));
  };
  return place(findings) as Findings;
}

function placed(finding: Finding, spans: Occurrence | undefined): Finding {
  return spans ? new Finding(finding.value, spans, finding.doubt, finding.confidence) : finding;
}

/** A quantity of 1 is printed all over a page, so an entry's values are sought by its text, after the entry before. */
function placeList(list: Found[], locator: Locator, place: (found: Found) => Found): Found[] {
  let previous: Span | undefined;
  return list.map((entry) => {
    if (!entry || entry instanceof Finding || Array.isArray(entry)) return place(entry);
    const anchor = anchorOf(entry, locator, previous);
    if (!anchor) return place(entry);
    previous = anchor;
    const pairs = Object.entries(entry).map(([name, member]) => [
      name,
      member instanceof Finding ? placed(member, near(anchor, member, locator)) : place(member),
    ]);
    return Object.fromEntries(pairs);
  });
}

function anchorOf(entry: Findings, locator: Locator, previous: Span | undefined): Span | undefined {
  const values = Object.values(entry).flatMap((member) => (member instanceof Finding ? [member.value] : []));
  const after = previous && (previous.line.page.lines[previous.line.index + 1] ?? previous.line);
  const telling = values.sort((a, b) => String(b).length - String(a).length).slice(0, 3);
  for (const value of telling) {
    const [found] = locator.find(value, after);
    if (found) return found[0];
  }
  return undefined;
}

function near(anchor: Span, { value }: Finding, locator: Locator): Occurrence | undefined {
  const { page, index } = anchor.line;
  for (const from of [anchor.line, page.lines[Math.max(0, index - LINES_OF_A_ROW)]]) {
    const [found] = locator.find(value, from);
    const line = found?.[0]?.line;
    if (line?.page === page && line.index - index <= LINES_OF_A_ROW) return found;
  }
  return undefined;
}
