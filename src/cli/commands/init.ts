import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { usageError } from '../exit.js';
import { print } from '../terminal/output.js';
import { schemaText } from './schema.js';

const EXAMPLES = fileURLToPath(new URL('../../../examples/', import.meta.url));
const WORKFLOW = 'workflows/price-watch.yaml';

export function register(program: Command): void {
  program
    .command('init')
    .description('start a project folder, with a workflow, sample invoices and completion for editors')
    .argument('[folder]', 'the folder, which is made if need be', '.')
    .action(init);
}

async function init(folder: string): Promise<void> {
  const files = await projectFiles();
  const taken = [...files.keys()].filter((name) => fs.existsSync(path.join(folder, name)));
  if (taken.length > 0)
    throw usageError(
      `${folder} already has ${taken.join(', ')}. Nothing was written: choose another folder.`,
    );
  for (const [name, content] of files) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  // The data folder holds the secret key, which must never reach a repository.
  fs.appendFileSync(path.join(folder, '.gitignore'), '\n.sheaf/\n');
  const commands = [
    ...(folder === '.' ? [] : [`cd ${folder}`]),
    `sheaf run ${WORKFLOW} documents`,
    `sheaf serve ${WORKFLOW}`,
  ];
  await print([
    `Started a project in ${path.resolve(folder)}. Try:`,
    ...commands.map((command) => `  ${command}`),
  ]);
}

async function projectFiles(): Promise<Map<string, string | Buffer>> {
  const example = fs.readFileSync(path.join(EXAMPLES, 'price-watch.yaml'), 'utf8');
  // The example's own heading tells how to run it from the examples folder.
  const workflow = `# yaml-language-server: $schema=../sheaf.schema.json\n${example.replace(/^(#.*\n)+/, '')}`;
  const invoices = path.join(EXAMPLES, 'documents/invoices');
  return new Map<string, string | Buffer>([
    [WORKFLOW, workflow],
    ['sheaf.schema.json', await schemaText()],
    ...fs
      .readdirSync(invoices)
      .map((name) => [`documents/${name}`, fs.readFileSync(path.join(invoices, name))] as const),
  ]);
}
