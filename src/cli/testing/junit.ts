import { XMLBuilder } from 'fast-xml-parser';
import { printable } from '../terminal/output.js';

export interface Verdict {
  file: string;
  name: string;
  seconds: number;
  /** Empty if it passed. */
  failures: string[];
}

export function toJUnit(verdicts: Verdict[]): string {
  const totals = (all: Verdict[]) => ({
    '@_tests': all.length,
    '@_failures': all.filter(({ failures }) => failures.length > 0).length,
  });
  const testsuite = [...new Set(verdicts.map(({ file }) => file))].map((file) => {
    const own = verdicts.filter((verdict) => verdict.file === file);
    return { '@_name': file, ...totals(own), testcase: own.map(toTestCase) };
  });
  const xml = new XMLBuilder({ ignoreAttributes: false, format: true }).build({
    testsuites: { ...totals(verdicts), testsuite },
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${printable(xml)}`;
}

function toTestCase({ file, name, seconds, failures }: Verdict) {
  const failure =
    failures.length > 0 ? { '@_message': failures[0], '#text': failures.join('\n') } : undefined;
  return { '@_name': name, '@_classname': file, '@_time': seconds.toFixed(3), failure };
}
