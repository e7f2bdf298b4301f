// Checks the rule in docs/architecture.md: a folder imports only from rows below its own, and no file
// imports itself by way of others.
import fs from 'node:fs';
import path from 'node:path';

/** From the bottom up. */
const ROWS = [
  ['core'],
  ['expressions'],
  ['definition', 'api'],
  ['db', 'pool', 'net', 'crypto'],
  ['runs', 'blobs', 'connections', 'scripts', 'audit'],
  ['stores', 'documents', 'models'],
  ['workflows', 'reviews', 'accounts', 'extraction', 'matching', 'connectors'],
  ['engine'],
  ['nodes'],
  ['app'],
  ['server', 'index.ts'],
  ['cli'],
];

/** The rows up to this one also run in the browser. */
const LAST_BROWSER_ROW = 2;

const IMPORT = /^(?:import|export)\s+(type\s)?(?:[^;'"]*?\sfrom\s+)?'([^']+)'|\bimport\('([^']+)'\)/gm;

interface Import {
  specifier: string;
  /** The file meant, if it is one of ours. */
  target: string | undefined;
  typeOnly: boolean;
}

export function layerProblems(root: string): string[] {
  const files = ['src', 'web/src'].flatMap((folder) => sourceFiles(root, folder));
  const imports = new Map(files.map((file) => [file, importsOf(root, file)]));
  const misplaced = files.flatMap((file) => {
    if (rowOf(file) < 0) return [`${file} is in no row`];
    return (imports.get(file) ?? []).flatMap((one) => faultIn(file, one) ?? []);
  });
  return [...misplaced, ...cycles(imports)];
}

function sourceFiles(root: string, folder: string): string[] {
  if (!fs.existsSync(path.join(root, folder))) return [];
  return fs
    .readdirSync(path.join(root, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.tsx?$/.test(name) && !/\.test\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll(path.sep, '/')}`);
}

function importsOf(root: string, file: string): Import[] {
  return [...fs.readFileSync(path.join(root, file), 'utf8').matchAll(IMPORT)].map(
    ([, type, named, loaded]) => {
      const specifier = named ?? loaded ?? '';
      const stem = path.posix.join(path.posix.dirname(file), specifier).replace(/\.(js|tsx?)$/, '');
      const candidates = specifier.startsWith('.') ? [`${stem}.ts`, `${stem}.tsx`] : [];
      return {
        specifier,
        target: candidates.find((name) => fs.existsSync(path.join(root, name))),
        typeOnly: Boolean(type),
      };
    },
  );
}

function folderOf(file: string): string {
  return file.startsWith('web/') ? 'web' : (file.split('/')[1] ?? '');
}

function rowOf(file: string): number {
  const folder = folderOf(file);
  return folder === 'web' ? ROWS.length : ROWS.findIndex((row) => row.includes(folder));
}

function faultIn(file: string, { specifier, target }: Import): string | undefined {
  const inBrowser = folderOf(file) === 'web' || rowOf(file) <= LAST_BROWSER_ROW;
  if (inBrowser && specifier.startsWith('node:'))
    return `${file} runs in the browser, but imports ${specifier}`;
  if (!target || folderOf(target) === folderOf(file)) return undefined;
  const highest = folderOf(file) === 'web' ? LAST_BROWSER_ROW : rowOf(file) - 1;
  return rowOf(target) > highest ? `${file} imports ${target}, which is not in a row below it` : undefined;
}

/** Imports of types alone are erased by the compiler, so they make no cycle. */
function cycles(imports: Map<string, Import[]>): string[] {
  const found: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, trail: string[]): void => {
    if (trail.includes(file)) found.push(`cycle: ${[...trail.slice(trail.indexOf(file)), file].join(' > ')}`);
    if (trail.includes(file) || done.has(file)) return;
    for (const { target, typeOnly } of imports.get(file) ?? [])
      if (target && !typeOnly) visit(target, [...trail, file]);
    done.add(file);
  };
  for (const file of imports.keys()) visit(file, []);
  return found;
}

if (process.argv[1] && path.basename(process.argv[1]) === 'check-layers.ts') {
  const problems = layerProblems('.');
  console.log(problems.length === 0 ? 'Layers and cycles: no problems.' : problems.join('\n'));
  process.exitCode = problems.length === 0 ? 0 : 1;
}
