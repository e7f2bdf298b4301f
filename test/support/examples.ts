import fs from 'node:fs';
import path from 'node:path';
import { readSource } from '../../src/definition/source.js';
import { ROOT } from './cli.js';

export const example = (name: string) => path.join(ROOT, 'examples', name);

/** An example's workflow file, for the given accounting system. */
export function exampleFlow(name: string, system = 'quickbooks') {
  const source = fs.readFileSync(example(`${name}.yaml`), 'utf8');
  return readSource(source.replaceAll('type: quickbooks', `type: ${system}`)).value;
}

export const exampleFile = (name: string) => ({
  name: path.basename(name),
  bytes: fs.readFileSync(example(`documents/${name}`)),
});
