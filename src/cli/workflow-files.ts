import { audit, commandLine } from '../audit/audit.js';
import { SheafError } from '../core/errors.js';
import { isObject } from '../core/json.js';
import type { Transaction } from '../db/database.js';
import type { WorkflowFile } from '../definition/file.js';
import type { Problem } from '../definition/problem.js';
import { candidatesFor, type Resource, type Resources } from '../definition/resources.js';
import { readSource, type Source } from '../definition/source.js';
import { validate } from '../definition/validate.js';
import { NODES } from '../nodes/registry.js';
import type { StoreChange } from '../workflows/declared-stores.js';
import type { Saved, SaveOptions } from '../workflows/workflows.js';
import { readTextFile } from './arguments.js';
import { usageError } from './exit.js';
import type { Session } from './session.js';
import { note } from './terminal/output.js';

export interface FileSource {
  path: string;
  source: Source;
}

export interface CheckedFile extends FileSource {
  problems: Problem[];
}

export const TEST_FILE = /\.test\.(ya?ml|json)$/i;

/** Tests lie beside their workflows, so `workflows/*.yaml` names them too. */
export function withoutTests(paths: string[]): string[] {
  const workflows = paths.filter((path) => !TEST_FILE.test(path));
  if (workflows.length === 0) throw usageError('Only test files were given. Run those with sheaf test.');
  return workflows;
}

export function readWorkflowFiles(paths: string[]): FileSource[] {
  return [...new Set(paths)].map((path) => ({ path, source: readSource(readTextFile(path)) }));
}

/** Files that are given together may use one another, and one another's stores. */
export function checkFiles(files: FileSource[], existing: Resources): CheckedFile[] {
  const resources = withDeclared(existing, files);
  return files.map((file) => {
    const { value, problems, locate } = file.source;
    if (value === undefined) return { ...file, problems };
    return { ...file, problems: locate([...validate(value, NODES, resources), ...sharedName(file, files)]) };
  });
}

function nameOf({ source: { value } }: FileSource): string | undefined {
  return isObject(value) && typeof value.name === 'string' ? value.name.trim() : undefined;
}

function sharedName(file: FileSource, files: FileSource[]): Problem[] {
  const name = nameOf(file);
  const first = files.find((other) => nameOf(other) === name);
  if (name === undefined || !first || first === file) return [];
  const message = `name "${name}" is also the name of ${first.path}. Give each workflow its own.`;
  return [{ node: null, field: 'name', path: ['name'], message }];
}

function withDeclared(existing: Resources, files: FileSource[]): Resources {
  const [store, workflow] = [[...existing.store], [...existing.workflow]];
  const add = (known: Resource[], resource: Omit<Resource, 'id'>) => {
    if (candidatesFor(resource.name, known).length === 0) known.push({ id: resource.name, ...resource });
  };
  for (const file of files) {
    const { value } = file.source;
    add(workflow, { name: nameOf(file) ?? '' });
    for (const [name, declared] of Object.entries(
      isObject(value) && isObject(value.stores) ? value.stores : {},
    )) {
      add(store, { name, schema: isObject(declared) && isObject(declared.schema) ? declared.schema : {} });
    }
  }
  return { ...existing, store, workflow };
}

/** In the form that editors and terminals turn into links. */
export function problemLines({ path, problems }: CheckedFile): string[] {
  return problems.map(({ line, node, message }) => {
    return `${path}:${line}: ${node === null ? '' : `node "${node}": `}${message}`;
  });
}

/** Saves all of the files or none. An invalid one is refused with every problem of every file. */
export async function saveFiles(
  session: Session,
  files: FileSource[],
  options: SaveOptions,
): Promise<Saved[]> {
  const { app, workspaceId } = session;
  const checked = checkFiles(files, await app.workflows.resources(app.db.read, workspaceId));
  const lines = checked.flatMap(problemLines);
  if (lines.length > 0) throw new SheafError('invalid_workflow', lines.join('\n'));

  const values = files.map(({ source }) => source.value as unknown as WorkflowFile);
  const saved = await app.db.transaction((tx) => saveTogether(tx, session, values, options));
  const changes = saved.flatMap(({ stores }) => stores);
  for (const change of changes) note(describeStoreChange(change));
  if (changes.some(({ needsScrub }) => needsScrub)) await app.db.scrub();
  return saved;
}

async function saveTogether(
  tx: Transaction,
  { app, workspaceId }: Session,
  files: WorkflowFile[],
  options: SaveOptions,
) {
  const saved = await app.workflows.saveByName(tx, workspaceId, files, options);
  for (const { workflow, version } of options.activate ? saved : []) {
    await audit(tx, app.clock, commandLine(workspaceId), 'workflow.activate', workflow, { version });
  }
  return saved;
}

export function describeStoreChange({ store, action, parts }: StoreChange): string {
  const what = parts.join(' and ');
  switch (action) {
    case 'created':
      return `Created the store "${store}".`;
    case 'updated':
      return `Updated the ${what} of the store "${store}".`;
    case 'missing':
      return `The store "${store}" does not exist yet, and reads as empty.`;
    case 'differs':
      return `The store "${store}" differs from the file in its ${what}, and is left as it is. To change it: sheaf apply --update-stores`;
  }
}
