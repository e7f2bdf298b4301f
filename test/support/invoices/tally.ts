import { isObject, type Json, type JsonObject } from '../../../src/core/json.js';
import type { Extraction } from '../../../src/extraction/request.js';

/** Whether a value has everything that is expected of it. Objects may have more. */
export function agrees(got: Json | undefined, expected: Json): boolean {
  if (Array.isArray(expected)) {
    return (
      Array.isArray(got) &&
      got.length === expected.length &&
      expected.every((each, at) => agrees(got[at], each))
    );
  }
  if (!isObject(expected)) return got === expected;
  return isObject(got) && Object.entries(expected).every(([name, each]) => agrees(got[name], each));
}

/** Counts right and wrong values over many documents. */
export class Tally {
  readonly misses: string[] = [];
  readonly wronglyVerified: string[] = [];
  #fields = { all: 0, right: 0, verified: 0 };
  #lines = { expected: 0, got: 0, right: 0 };

  add(name: string, { data, fields }: Extraction, { lines, ...truth }: JsonObject): void {
    for (const [field, expected] of Object.entries(truth)) {
      const isRight = agrees(data[field], expected);
      const isVerified = fields[field]?.verified === true;
      const miss = `${name}: ${field} is ${JSON.stringify(data[field])}, not ${JSON.stringify(expected)}`;
      this.#fields.all++;
      this.#fields.right += Number(isRight);
      this.#fields.verified += Number(isVerified);
      if (!isRight) this.misses.push(miss);
      if (!isRight && isVerified) this.wronglyVerified.push(miss);
    }
    this.#addLines(name, data.lines as Json[], lines as Json[]);
  }

  #addLines(name: string, got: Json[], expected: Json[]): void {
    const unused = [...got];
    const missing = expected.filter((line) => {
      const at = unused.findIndex((each) => agrees(each, line));
      if (at >= 0) unused.splice(at, 1);
      return at < 0;
    });
    this.#lines.expected += expected.length;
    this.#lines.got += got.length;
    this.#lines.right += expected.length - missing.length;
    if (missing.length + unused.length === 0) return;
    this.misses.push(
      `${name}: ${missing.length} lines such as ${JSON.stringify(missing[0])} are missing, and ${unused.length} such as ${JSON.stringify(unused[0])} are extra`,
    );
  }

  /** In percent. */
  get scores(): { fields: number; lines: number; verified: number } {
    const [fields, lines] = [this.#fields, this.#lines];
    return {
      fields: (100 * fields.right) / fields.all,
      lines: (200 * lines.right) / (lines.expected + lines.got),
      verified: (100 * fields.verified) / fields.all,
    };
  }
}
