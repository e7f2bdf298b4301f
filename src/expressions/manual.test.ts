import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { scopeOf } from '../../test/support/scope.js';
import { FILTERS } from './filters/catalogue.js';
import { compileTemplate } from './template.js';

const manual = readFileSync(new URL('../../docs/expressions.md', import.meta.url), 'utf8');
const payload = JSON.parse(manual.match(/```json\n(.*?)```/s)?.[1] ?? '');
const examples = [...manual.matchAll(/^(.+?) +→ (.+)$/gm)].map(([, source = '', result = '']) => ({
  source,
  result,
}));

describe('the manual', () => {
  it.each(examples)('is right that $source gives $result', ({ source, result }) => {
    expect(compileTemplate(source).render(scopeOf({ payload }))).toEqual(JSON.parse(result));
  });

  it.each([...FILTERS])('describes and shows %s', (name, { usage, description }) => {
    expect(manual.replace(/ +/g, ' ')).toContain(`| \`${usage}\` | ${description} |`);
    expect(examples.map(({ source }) => source)).toContainEqual(expect.stringMatching(`\\| ${name}\\b`));
  });
});
