import { describe, expect, it } from 'vitest';
import { failure, scopeOf } from '../../test/support/scope.js';
import type { Json } from '../core/json.js';
import { MB } from '../core/limits.js';
import { compileTemplate, type Gap } from './template.js';

const scope = scopeOf({
  n: 4.2,
  zero: 0,
  none: null,
  empty: '',
  blank: ' ',
  list: [1, 'a'],
  object: { a: 1 },
  text: 'a/b <c>',
  nested: '{{n}}',
});
const render = (source: Json) => compileTemplate(source).render(scope);

describe('render', () => {
  it.each([
    ['{{n}}', 4.2],
    ['{{ none }}', null],
    ['{{list}}', [1, 'a']],
    ['{{nothing}}', ''],
    [' {{n}}', ' 4.2'],
    ['{{n}}{{n}}', '4.24.2'],
    ['<{{none}}{{nothing}}> {{list}} {{object}} {{true}} {{1e-7}}', '<> [1,"a"] {"a":1} true 0.0000001'],
    ['{{nested}} and {{nested | trim}}', '{{n}} and {{n}}'],
    ['{{ "{{" }}n}}', '{{n}}'],
    ['{"a":{"b":{{n}}}}', '{"a":{"b":4.2}}'],
    ['{{{a: {b: n}}}}', { a: { b: 4.2 } }],
    ['{{ "}}" }} it\'s "text', '}} it\'s "text'],
    ['', ''],
  ])('renders %s as %j', (source, expected) => expect(render(source)).toStrictEqual(expected));

  it('renders strings at any depth, but not keys', () => {
    expect(render({ '{{n}}': [{ a: '{{n}}' }, 1, null] })).toEqual({ '{{n}}': [{ a: 4.2 }, 1, null] });
    expect(JSON.stringify(render(JSON.parse('{"__proto__":"{{object}}"}')))).toBe('{"__proto__":{"a":1}}');
  });

  it('reports each unresolved token and where it is', () => {
    const gaps: Gap[] = [];
    compileTemplate({ a: ['{{ x.y }}', '{{none}}'], b: '{{x}}-{{n}}', c: '{{x ?? 1}}' }).render(scope, gaps);
    expect(gaps).toEqual([
      { path: ['a', 0], token: '{{ x.y }}', whole: true },
      { path: ['b'], token: '{{x}}', whole: false },
    ]);
  });

  it('is not affected by changes to an earlier result', () => {
    const template = compileTemplate({
      constant: [],
      literal: '{{ [] }}',
      fallback: '{{ x | default: [] }}',
    });
    for (const list of Object.values(template.render(scope) as Record<string, Json[]>)) list.push(1);
    expect(template.render(scope)).toEqual({ constant: [], literal: [], fallback: [] });
  });

  it('quotes the token that failed', () => {
    expect(() => render('{{n}} per {{ n / zero }}')).toThrow(
      failure('expression_failed', 'expression {{ n / zero }} '),
    );
  });
});

describe('compileTemplate', () => {
  it('knows its references', () => {
    expect(compileTemplate({ a: ['{{x.y}} {{z}}'] })).toMatchObject({
      constant: false,
      references: [
        { root: 'x', path: ['y'] },
        { root: 'z', path: [] },
      ],
    });
    expect(compileTemplate({ a: ['}} {'] })).toMatchObject({ constant: true, references: [] });
  });

  it.each([
    ['po-{{x', 'no closing }}'],
    ['po-{{x}', 'no closing }}'],
    ['{{}}', 'Expected a value'],
    ['{{a}} {{ b c }} d', 'expression {{ b c }} is'],
    ['{{ a } }}', 'found "}"'],
  ])('refuses %s', (source, words) => {
    expect(() => compileTemplate([source])).toThrow(failure('invalid_expression', words));
  });

  it('refuses nesting past the limit', () => {
    const deep = JSON.parse('['.repeat(101) + ']'.repeat(101));
    expect(() => compileTemplate(deep)).toThrow(failure('invalid_expression', '100 levels'));
  });

  it('limits the length of a token, not of the text around it', () => {
    expect(render(`{{n}}${'x'.repeat(50_000)}`.repeat(2))).toHaveLength(100_006);
  });
});

describe('renderText', () => {
  const forUrl = (text: string, atStart: boolean) => (atStart ? text : encodeURIComponent(text));

  it('always gives text', () => {
    const texts = ['{{n}}', '{{none}}', 5, { a: '{{n}}' }].map((source) =>
      compileTemplate(source).renderText(scope),
    );
    expect(texts).toEqual(['4.2', '', '5', '{"a":4.2}']);
  });

  it.each([
    ['{{text}}/ {{text}}', 'a/b <c>/ a%2Fb%20%3Cc%3E'],
    ['{{empty}}{{text}}', 'a%2Fb%20%3Cc%3E'],
    [['{{text}}'], '%5B%22a%2Fb%20%3Cc%3E%22%5D'],
  ])('escapes what the tokens in %j give', (source, expected) => {
    expect(compileTemplate(source).renderText(scope, forUrl)).toBe(expected);
  });
});

describe('renderIdentity', () => {
  const identity = (source: Json) => compileTemplate(source).renderIdentity(scope, 'key');

  it.each([
    ['po-{{n}}', 'po-4.2'],
    ['{{zero}}', '0'],
    ['po-{{x ?? "none"}}', 'po-none'],
    [' kept ', ' kept '],
    [17, '17'],
  ])('renders %j', (source, expected) => expect(identity(source)).toBe(expected));

  it.each([
    ['po-{{ x.y }}', '{{ x.y }} did not resolve'],
    ['{{"po-" + x}}', 'did not resolve'],
    ['{{"po-" | concat: x}}', 'did not resolve'],
    ['po-{{none}}', '{{none}} is null'],
    ['po-{{empty}}', '{{empty}} is empty'],
    ['po-{{blank}}', '{{blank}} is empty'],
    ['po-{{list}}', '{{list}} is a list'],
    ['{{object}}', '{{object}} is an object'],
    [' ', 'is empty'],
    [['a'], 'is a list'],
  ])('never guesses for %j', (source, words) => {
    expect(() => identity(source)).toThrow(failure('missing_identity', words));
    expect(() => identity(source)).toThrow('"key"');
  });
});

describe('parts', () => {
  it('gives literals and tokens in order, and marks what is escaped already', () => {
    expect(compileTemplate('/a/{{ x }}?q={{text | urlencode}}').parts(scope)).toStrictEqual([
      { literal: '/a/' },
      { token: '{{ x }}', value: undefined },
      { literal: '?q=' },
      { token: '{{text | urlencode}}', value: 'a%2Fb%20%3Cc%3E', lastFilter: 'urlencode' },
    ]);
  });
});

describe('the size limit', () => {
  const big = 'x'.repeat(9 * MB);
  const many = Array.from({ length: 20_000 }, (_, index) => ({ [`field${index}`]: 1 }));
  const large = scopeOf({ big, list: [big], many, wide: '€'.repeat(3 * MB), some: 'x'.repeat(100_000) });

  it.each<Json>([
    '{{big}}{{big}}',
    '{{wide}}{{wide}}',
    { a: '{{list}}', b: '{{list}}' },
    '{{big + big}}',
    '{{list + list}}',
    '{{[list, list] | length}}',
    '{{ {a: big, b: big} }}',
    '{{list | concat: list}}',
    '{{big | concat: big}}',
    '{{some | replace: "x", some}}',
    '{{many | join: big}}',
    '{{big | split: ""}}',
    '{{wide | urlencode}}',
    '{{many | table}}',
    '{{many | concat: {field0: some} | table: "field0"}}',
  ])('stops %j', (source) => {
    expect(() => compileTemplate(source).render(large)).toThrow(failure('expression_failed', '16 MB'));
  });

  it('lets a large value through', () => {
    expect(compileTemplate('{{big | upper}}!').render(large)).toHaveLength(9 * MB + 1);
  });
});
