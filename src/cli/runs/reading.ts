import fs from 'node:fs';
import path from 'node:path';
import { RUN_STATUSES, type RunRecord, type RunSummary, type StepRecord } from '../../api/runs.js';
import { SheafError } from '../../core/errors.js';
import { didYouMean } from '../../core/suggest.js';
import { eachNode } from '../../definition/file.js';
import { rangeWindow } from '../../stores/window.js';
import { getVersion, getWorkflow } from '../../workflows/workflow-rows.js';
import { usageError } from '../exit.js';
import { type Listing, printList } from '../pages.js';
import { resultLines, stepLines } from '../running/describe.js';
import { saveOutput } from '../save-output.js';
import type { Session } from '../session.js';
import { indented, outline, shortTime, table } from '../terminal/layout.js';
import { print, printJson } from '../terminal/output.js';

type ListOptions = Listing<unknown>['options'];

interface Filters extends ListOptions {
  workflow?: string;
  status?: string;
  from?: string;
  to?: string;
  search?: string;
}

interface ShowOptions extends ListOptions {
  items?: boolean;
  item?: number[];
  node?: string;
}

export async function list({ app, workspaceId }: Session, options: Filters): Promise<void> {
  const status = RUN_STATUSES.find((known) => known === options.status?.toLowerCase());
  if (options.status !== undefined && !status)
    throw usageError(`--status must be one of: ${RUN_STATUSES.join(', ')}.`);
  const workflow =
    options.workflow === undefined
      ? undefined
      : await getWorkflow(app.db.read, workspaceId, options.workflow);
  const filter = {
    ...rangeWindow(options.from, options.to),
    workflowId: workflow?.id,
    status,
    search: options.search,
  };
  await printList({
    fetch: (page) => app.history.list(workspaceId, { ...filter, ...page }),
    options,
    lines: (runs) =>
      table(['Run', 'Started (UTC)', 'Workflow', 'Status', 'Document', 'Error'], runs.map(rowOf)),
    none: 'No runs were found.',
  });
}

function statusOf({ status, dryRun }: RunSummary): string {
  return dryRun ? `${status} (dry run)` : status;
}

function rowOf(run: RunSummary) {
  return [
    run.id,
    shortTime(run.createdAt),
    run.workflow,
    statusOf(run),
    run.document?.name ?? '',
    run.error?.message ?? '',
  ];
}

export async function show(session: Session, id: string, options: ShowOptions): Promise<void> {
  const run = await session.app.history.record(session.workspaceId, id);
  const step = run.steps.find(({ node }) => node === options.node);
  if (step && !options.items) await (options.json ? printJson(step) : print(stepInFull(step)));
  else if (options.items || options.node !== undefined) await showItems(session, run, options);
  else await (options.json ? printJson(run) : print(runInFull(run)));
}

function runInFull(run: RunRecord): string[] {
  const facts = [
    ['Run', run.id],
    ['Workflow', `${run.workflow}, version ${run.version}`],
    ['Status', statusOf(run)],
    ['Document', run.document?.name],
    ['Started', `${shortTime(run.createdAt)} UTC`],
    ['Finished', run.finishedAt && `${shortTime(run.finishedAt)} UTC`],
    ['Child of', run.parentId],
    ['Retry of', run.retryOf],
  ];
  const result = resultLines(run);
  return [
    ...table(
      [],
      facts.filter(([, value]) => value),
      200,
    ),
    '',
    'Steps',
    ...indented(stepLines(run.steps)),
    ...(result.length > 0 ? ['', 'Result', ...indented(result)] : []),
  ];
}

function stepInFull({ node, status, attempts, ports, error, payload, metadata }: StepRecord): string[] {
  return outline({ node, status, attempts, ports, error, payload, metadata });
}

/** A loop's name stands for the nodes of its body. */
async function showItems({ app, workspaceId }: Session, run: RunRecord, options: ShowOptions): Promise<void> {
  let nodes: Set<string> | undefined;
  if (options.node !== undefined) {
    const { behaviour } = await getVersion(app.db.read, { id: run.workflowId }, run.version);
    const all = new Map(eachNode(behaviour.nodes));
    const node = all.get(options.node);
    if (!node)
      throw usageError(`The workflow has no node "${options.node}".${didYouMean(options.node, all.keys())}`);
    nodes = new Set([options.node, ...new Map(eachNode(node.body ?? {})).keys()]);
  }
  await printList({
    fetch: (page) => app.history.itemSteps(workspaceId, run.id, { ...page, nodes, position: options.item }),
    options,
    lines: stepLines,
    none: 'The run has no such steps.',
  });
}

export async function download(
  session: Session,
  id: string,
  { output, json }: { output: string; json?: boolean },
) {
  const { history, downloads } = session.app;
  await history.summary(session.workspaceId, id);
  const files = await downloads.list(id);
  if (files.length === 0)
    throw new SheafError('download_not_found', 'The run made no files. A Download node makes them.');
  if (output === '-' && files.length > 1)
    throw usageError(`The run made ${files.length} files. Name a folder for them.`);
  if (output !== '-') fs.mkdirSync(output, { recursive: true });
  for (const file of files) {
    const target = output === '-' ? output : freePath(output, file.fileName);
    await saveOutput([(await downloads.read(id, file.id)).bytes], target);
    if (output !== '-') await (json ? printJson({ ...file, path: target }) : print(target));
  }
}

/** The name may come from a document, so it never overwrites a file. */
function freePath(folder: string, fileName: string): string {
  const { name, ext } = path.parse(path.basename(fileName));
  for (let copy = 1; ; copy++) {
    const file = path.join(folder, copy === 1 ? name + ext : `${name} (${copy})${ext}`);
    if (!fs.lstatSync(file, { throwIfNoEntry: false })) return file;
  }
}
