import { type Command, Option } from 'commander';
import { documentCommand, type ReadingOptions } from '../reading-options.js';
import { oneLine } from '../terminal/layout.js';
import { print, printJson } from '../terminal/output.js';

interface Options extends ReadingOptions {
  format: 'text' | 'markdown' | 'json';
  json?: boolean;
}

export function register(program: Command): void {
  documentCommand(program, 'parse')
    .description('print the text and tables of documents, with no workflow and nothing kept')
    .addOption(
      new Option('--format <format>', 'what to print').choices(['text', 'markdown', 'json']).default('text'),
    )
    .option('--json', 'the same as --format json: {file, text, markdown, pages, tables, error}, one a line')
    .action(parse);
}

async function parse(paths: string[], options: Options): Promise<void> {
  const { runSingleNode } = await import('../running/single-node.js');
  const json = options.json || options.format === 'json';
  process.exitCode = await runSingleNode({
    type: 'parse',
    config: {},
    paths,
    options: { ...options, json },
    print({ file, payload, isAlone }) {
      if (json) return printJson({ file, ...payload, error: null });
      const text = String(payload[options.format]).replaceAll('\f', '\n');
      return print(isAlone ? text : [`==> ${oneLine(file, 200)} <==`, text, '']);
    },
  });
}
