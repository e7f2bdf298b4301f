import { describe, expect, it } from 'vitest';
import { renameRoot } from './rename.js';

describe('renameRoot', () => {
  it.each([
    ['sum {{ sum.a+sum["b"] }} 😀 {{x[sum]}}', 'sum {{ total.a+total["b"] }} 😀 {{x[total]}}'],
    ['{{ x.sum | sum | default: {sum: sum} }}', '{{ x.sum | sum | default: {sum: total} }}'],
    ['{{ "{{sum}}" + summary }}', '{{ "{{sum}}" + summary }}'],
    ['{{ x ? sum : sum | unknown }}', '{{ x ? total : total | unknown }}'],
    ['{{sum}} {{ x + }} {{sum}} {{sum', '{{total}} {{ x + }} {{total}} {{sum'],
  ])('renames in the template %s', (source, expected) => {
    expect(renameRoot(source, 'sum', 'total', 'template')).toBe(expected);
  });

  it.each([
    ['!sum.found  ||sum', '!total.found  ||total'],
    [' {{ sum }} ', ' {{ total }} '],
    ['sum +', 'sum +'],
  ])('renames in the expression %s', (source, expected) => {
    expect(renameRoot(source, 'sum', 'total', 'expression')).toBe(expected);
  });
});
