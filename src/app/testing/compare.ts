import type { Json, Path } from '../../core/json.js';
import { differences } from '../../core/json-diff.js';
import { formatPath } from '../../core/path.js';
import { didYouMean } from '../../core/suggest.js';
import { ANY, type TestCase } from './cases.js';
import type { Observed } from './play.js';

const LONGEST_VALUE = 400;

/** Each way in which what happened is not what the case expects, as lines to print. None means that it passed. */
export function compare({ expect, mocks = {} }: TestCase, observed: Observed): string[] {
  const { run, steps, stores, unasked } = observed;
  const { status = expect.error ? 'failed' : 'completed', error = {}, output } = expect;
  const unused = Object.keys(mocks).filter((name) => !steps.has(name));
  const lines = [
    ...diff(['status'], status, run.status),
    ...diffGiven(['error'], error, { ...run.error }),
    ...Object.entries(expect.steps ?? {}).flatMap(([name, expected]) => diffSteps(name, expected, steps)),
    ...(output === undefined ? [] : diff(['output'], output, run.output)),
    ...Object.entries(expect.stores ?? {}).flatMap(([name, entries]) =>
      diff(['stores', name], entries as Json, stores.get(name)),
    ),
    ...unused.map(
      (name) =>
        `The case gives a mock for "${name}", but the run has no such step.${didYouMean(name, steps.keys())}`,
    ),
    ...unasked.map(
      (name) =>
        `The case gives a decision for "${name}", but nobody was asked.${steps.has(name) ? '' : didYouMean(name, steps.keys())}`,
    ),
  ];
  const isSurprise = lines.length > 0 && run.error !== null;
  return isSurprise
    ? [`The run failed${run.error?.node ? ` at "${run.error.node}"` : ''}: ${run.error?.message}`, ...lines]
    : lines;
}

function diffSteps(name: string, expected: object | object[], steps: Observed['steps']): string[] {
  const [wanted, actual] = [[expected].flat(), steps.get(name) ?? []];
  if (wanted.length !== actual.length) {
    return [
      `steps.${name}: ${wanted.length} expected, and the run has ${actual.length}.${actual.length > 0 ? '' : didYouMean(name, steps.keys())}`,
    ];
  }
  const pathOf = (at: number) => (Array.isArray(expected) ? ['steps', name, at] : ['steps', name]);
  return wanted.flatMap((one, at) => diffGiven(pathOf(at), one, actual[at] ?? {}));
}

/** Compares only the members that are given. */
function diffGiven(path: Path, expected: object, actual: Record<string, Json | undefined>): string[] {
  return Object.entries(expected).flatMap(([member, value]) =>
    diff([...path, member], value, actual[member]),
  );
}

function diff(path: Path, expected: Json, actual: Json | undefined): string[] {
  return [...differences(expected, actual, path)]
    .filter(({ from, to }) => from !== ANY || to === undefined)
    .flatMap(({ path: at, from, to }) => [
      formatPath(at),
      `  - expected ${shown(from)}`,
      `  + got      ${shown(to)}`,
    ]);
}

function shown(value: Json | undefined): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}
