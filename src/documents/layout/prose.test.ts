import { expect, it } from 'vitest';
import { joinWrapped } from './prose.js';

it('joins wrapped lines with a space only in scripts that use one', () => {
  const cells = [
    ['unit', 'price'],
    ['商品', '名称'],
    ['Weight', '（kg）'],
  ];
  expect(cells.map(joinWrapped)).toEqual(['unit price', '商品名称', 'Weight（kg）']);
});
