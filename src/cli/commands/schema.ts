import type { Command } from 'commander';
import { write } from '../terminal/output.js';

export async function schemaText(): Promise<string> {
  const { fileSchema } = await import('../../definition/file-schema.js');
  const { NODES } = await import('../../nodes/registry.js');
  return `${JSON.stringify(fileSchema(NODES), null, 2)}\n`;
}

export function register(program: Command): void {
  program
    .command('schema')
    .description('print the JSON Schema of workflow files, for editors')
    .action(async () => {
      await write(await schemaText());
    });
}
