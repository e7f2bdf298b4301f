import { z } from 'zod';
import { json, jsonObject } from '../../api/common.js';
import { RUN_STATUSES } from '../../api/runs.js';
import { parseTimestamp } from '../../core/dates.js';
import { SheafError } from '../../core/errors.js';
import { faultsOf } from '../../definition/faults.js';
import { problemAt, TOP_LEVEL } from '../../definition/problem.js';
import { readSource } from '../../definition/source.js';

/** In what is expected, this stands for any value, such as an id that differs from run to run. */
export const ANY = '$any';

const text = z.union([z.string(), z.number()]).transform(String);
const time = z
  .string()
  .refine((given) => parseTimestamp(given) !== undefined, 'must be a date or an ISO 8601 time');

/** One for every time the node runs, or a list that is used in order. */
const byNode = <T extends z.ZodType>(one: T) =>
  z.record(z.string(), z.union([one, z.array(one).min(1)])).optional();

const mock = z.strictObject({
  payload: json.optional(),
  metadata: jsonObject.optional(),
  port: z.string().nullable().optional(),
});
const decision = z.strictObject({
  decision: z.enum(['approve', 'reject']),
  data: json.optional(),
  note: z.string().optional(),
  by: z.string().optional(),
});
const entry = z.strictObject({ key: text, entryId: text.optional(), value: json });
const expectedStep = z.strictObject({
  status: z.string().optional(),
  payload: json.optional(),
  request: json.optional(),
});

const testCase = z.strictObject({
  name: z.string().min(1),
  now: time.optional(),
  trigger: z.string().optional(),
  input: json.optional(),
  document: z
    .union([z.string(), z.strictObject({ name: z.string(), id: z.uuid().optional(), base64: z.base64() })])
    .optional(),
  stores: z.record(z.string(), z.array(entry.extend({ writtenAt: time.optional() }))).optional(),
  mocks: byNode(mock),
  reviews: byNode(decision),
  expect: z.strictObject({
    status: z.enum(RUN_STATUSES).optional(),
    output: json.optional(),
    error: z.strictObject({ node: z.string().nullable().optional(), code: z.string().optional() }).optional(),
    steps: byNode(expectedStep),
    stores: z.record(z.string(), z.array(entry)).optional(),
  }),
});

const testFile = z.strictObject({
  workflow: z.string().min(1),
  uses: z.array(z.string().min(1)).optional(),
  cases: z.array(testCase).min(1),
});

export type Mock = z.infer<typeof mock>;
export type Decision = z.infer<typeof decision>;
export type TestCase = z.infer<typeof testCase>;
export type TestFile = z.infer<typeof testFile>;

export function readTestFile(name: string, content: string): TestFile {
  const source = readSource(content);
  const parsed = testFile.safeParse(source.value);
  if (parsed.success) return parsed.data;
  const faults = faultsOf(parsed.error, testFile, source.value ?? null);
  const problems =
    source.value === undefined
      ? source.problems
      : faults.map(({ path, message }) => problemAt(TOP_LEVEL, path, message));
  throw new SheafError(
    'invalid_test',
    source
      .locate(problems)
      .map(({ line, message }) => `${name}:${line}: ${message}`)
      .join('\n'),
  );
}

/** Hands out what a case gives for each node. A node of another workflow is named `slug/node`. */
export class Script<T> {
  private readonly used = new Map<string, number>();

  constructor(private readonly byNode: Record<string, T | T[]> = {}) {}

  has(name: string): boolean {
    return Object.hasOwn(this.byNode, name);
  }

  next(name: string): T | undefined {
    const given = this.has(name) ? this.byNode[name] : undefined;
    const turn = this.used.get(name) ?? 0;
    this.used.set(name, turn + 1);
    return Array.isArray(given) ? given[turn] : given;
  }

  /** The nodes that did not take all that was given for them. */
  leftOver(): string[] {
    return Object.entries(this.byNode)
      .filter(([name, given]) => (this.used.get(name) ?? 0) < [given].flat().length)
      .map(([name]) => name);
  }
}
