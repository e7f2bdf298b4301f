/** A name as it appears in a URL. If that is taken, the first free one of `-2`, `-3` and so on is added. */
export function freeSlug(name: string, taken: Iterable<string>): string {
  const words = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replaceAll('ß', 'ss')
    .match(/[a-z0-9]+/g);
  const base = (words ?? ['untitled']).join('-').slice(0, 80);
  const used = new Set(taken);
  let slug = base;
  for (let suffix = 2; used.has(slug); suffix++) slug = `${base}-${suffix}`;
  return slug;
}
