import type { NodeType } from '../../../../src/api/workflows.js';

/** Types that have every word, with those that have it in their label first. */
export function searchTypes(types: readonly NodeType[], search: string): NodeType[] {
  const wanted = search.trim().toLowerCase();
  const rankOf = ({ label, type, description }: NodeType) => {
    const name = label.toLowerCase();
    const has = (text: string) => wanted.split(/\s+/).every((word) => text.toLowerCase().includes(word));
    return [
      name === wanted,
      name.startsWith(wanted),
      has(`${label} ${type}`),
      has(`${label} ${description}`),
    ].indexOf(true);
  };
  return types.filter((type) => rankOf(type) >= 0).sort((a, b) => rankOf(a) - rankOf(b));
}
