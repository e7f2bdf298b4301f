import type { Command } from 'commander';
import { isObject, type JsonObject } from '../../core/json.js';
import { jsonArgument, knownLocale } from '../arguments.js';
import { type ModelOptions, modelSettingsOf, withModelOptions } from '../model-options.js';
import { documentCommand, type ReadingOptions } from '../reading-options.js';
import { indented, oneLine, outline } from '../terminal/layout.js';
import { note, print, printJson } from '../terminal/output.js';

interface Options extends ReadingOptions, ModelOptions {
  schema: string;
  locale?: string;
  json?: boolean;
}

export function register(program: Command): void {
  withModelOptions(documentCommand(program, 'extract'))
    .description('read fields from documents, with no workflow and nothing kept')
    .option(
      '--schema <name>',
      'invoice, receipt, purchaseOrder, packingSlip, or @FILE for a JSON Schema',
      'invoice',
    )
    .option('--locale <locale>', 'settles dates and numbers that a document leaves open', knownLocale)
    .option('--json', 'print {file, data, fields, source, error} for each, one a line')
    .action(extract);
}

async function extract(paths: string[], options: Options): Promise<void> {
  const { runSingleNode } = await import('../running/single-node.js');
  const schema = /^[@{]/.test(options.schema) ? jsonArgument(options.schema, '--schema') : options.schema;
  process.exitCode = await runSingleNode({
    type: 'extract',
    config: { schema, locale: options.locale, engine: options.engine, hints: options.hints },
    model: modelSettingsOf(options),
    paths,
    options,
    print: ({ file, payload: data, metadata: { fields, source, modelError } }) => {
      if (isObject(modelError)) note(`${file}: read without the model. ${modelError.message}`);
      return options.json
        ? printJson({ file, data, fields, source, modelError, error: null })
        : print([
            oneLine(file, 200),
            ...indented([...outline(data), ...unverified(data, fields as JsonObject)]),
            '',
          ]);
    },
  });
}

function unverified(data: JsonObject, fields: JsonObject): string[] {
  const doubtful = Object.keys(fields).filter((path) => {
    const evidence = fields[path];
    return isObject(evidence) && evidence.verified === false && data[path] !== null;
  });
  // A list is named once, however many of its cells are in doubt.
  const names = new Set(doubtful.map((path) => path.replace(/\[.*/, '')));
  return names.size === 0 ? [] : ['', `Not verified: ${[...names].join(', ')}`];
}
