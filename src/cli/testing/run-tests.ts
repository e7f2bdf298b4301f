import fs from 'node:fs';
import path from 'node:path';
import { readTestFile, type TestCase } from '../../app/testing/cases.js';
import { compare } from '../../app/testing/compare.js';
import { play } from '../../app/testing/play.js';
import { SheafError } from '../../core/errors.js';
import type { WorkflowFile } from '../../definition/file.js';
import { NO_RESOURCES } from '../../definition/resources.js';
import { Pool } from '../../pool/pool.js';
import { readTextFile } from '../arguments.js';
import { EXIT, fileFault, usageError } from '../exit.js';
import { saveOutput } from '../save-output.js';
import { commandLog } from '../session.js';
import { indented } from '../terminal/layout.js';
import { print } from '../terminal/output.js';
import { checkFiles, problemLines, readWorkflowFiles, TEST_FILE } from '../workflow-files.js';
import { toJUnit, type Verdict } from './junit.js';

interface Suite {
  file: string;
  workflows: WorkflowFile[];
  cases: TestCase[];
}

/** Every file is read before any case runs, so a slip in one is bad usage and not a failed test. */
export async function runTests(paths: string[], { junit }: { junit?: string }): Promise<number> {
  const suites = paths.flatMap(testFilesIn).map(readSuite);
  if (suites.length === 0)
    throw usageError(
      `There is no *.test.yaml file in ${paths.map((given) => path.resolve(given)).join(', ')}.`,
    );
  const verdicts: Verdict[] = [];
  const pool = new Pool();
  try {
    for (const suite of suites) {
      await print(suite.file);
      for (const testCase of suite.cases) verdicts.push(await runCase(suite, testCase, pool));
    }
  } finally {
    await pool.close();
  }
  const failed = verdicts.filter(({ failures }) => failures.length > 0).length;
  await print(`${verdicts.length - failed} passed, ${failed} failed`);
  if (junit) await saveOutput([Buffer.from(toJUnit(verdicts))], junit);
  return failed > 0 ? EXIT.failed : EXIT.done;
}

function testFilesIn(given: string): string[] {
  if (!fs.statSync(given, { throwIfNoEntry: false })?.isDirectory()) return [given];
  return fs
    .readdirSync(given, { withFileTypes: true })
    .filter((item) =>
      item.isDirectory() ? !/^(\.|node_modules$)/.test(item.name) : TEST_FILE.test(item.name),
    )
    .flatMap(({ name }) => testFilesIn(path.join(given, name)))
    .sort();
}

function beside(file: string, other: string): string {
  return path.isAbsolute(other) ? other : path.join(path.dirname(file), other);
}

function readSuite(file: string): Suite {
  const { workflow, uses = [], cases } = readTestFile(file, readTextFile(file));
  const sources = readWorkflowFiles([workflow, ...uses].map((other) => beside(file, other)));
  // What a workflow names and does not declare gets a stand-in, so its absence is no fault here.
  const lines = checkFiles(sources, NO_RESOURCES).flatMap((checked) =>
    problemLines({ ...checked, problems: checked.problems.filter(({ unbound }) => !unbound) }),
  );
  if (lines.length > 0) throw new SheafError('invalid_workflow', lines.join('\n'));
  return { file, cases, workflows: sources.map(({ source }) => source.value as unknown as WorkflowFile) };
}

async function runCase({ file, workflows }: Suite, testCase: TestCase, pool: Pool): Promise<Verdict> {
  const started = performance.now();
  let failures: string[];
  try {
    const observed = await play(
      { files: workflows, testCase, document: documentOf(file, testCase) },
      { pool, log: commandLog },
    );
    failures = compare(testCase, observed);
  } catch (error) {
    if (!(error instanceof SheafError)) throw error;
    failures = [error.message];
  }
  await print(indented([`${failures.length > 0 ? '✗' : '✓'} ${testCase.name}`, ...indented(failures)]));
  return { file, name: testCase.name, seconds: (performance.now() - started) / 1000, failures };
}

function documentOf(file: string, { document }: TestCase) {
  if (typeof document !== 'string')
    return document && { ...document, bytes: Buffer.from(document.base64, 'base64') };
  try {
    return { name: document, bytes: fs.readFileSync(beside(file, document)) };
  } catch (error) {
    throw usageError(`The document ${beside(file, document)} cannot be read: ${fileFault(error)}.`);
  }
}
