const ROOT = '../../../examples/';
const URLS = import.meta.glob<string>('../../../examples/documents/**/*', {
  query: '?url',
  import: 'default',
  eager: true,
});

export interface Sample {
  name: string;
  url: string;
}

/** The file at a path under examples/, or those of a folder in the order of their names. */
export function samplesAt(path: string): Sample[] {
  return Object.entries(URLS)
    .filter(([file]) => `${file}/`.startsWith(`${ROOT}${path}/`))
    .map(([file, url]) => ({ name: file.slice(file.lastIndexOf('/') + 1), url }))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
}

export async function fetchSample({ name, url }: Sample): Promise<File> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The sample ${name} could not be loaded. Reload the page and try again.`);
  return new File([await response.blob()], name);
}
