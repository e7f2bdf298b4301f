import { type Command, Option } from 'commander';

export interface ReadingOptions {
  password?: string;
  ocr?: string;
  languages?: string;
}

/** What the commands that read documents with no workflow have in common. */
export function documentCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<files...>', 'documents, or folders of them')
    .option('--password <text>', 'opens protected PDFs')
    .addOption(
      new Option('--ocr <when>', 'auto reads the pages that have no usable text').choices([
        'auto',
        'always',
        'never',
      ]),
    )
    .option('--languages <list>', 'the languages for OCR to expect, such as en,de');
}
