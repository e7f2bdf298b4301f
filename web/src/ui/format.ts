export function formatCount(count: number): string {
  return count.toLocaleString();
}

const EXACT = new Intl.NumberFormat(undefined, { maximumFractionDigits: 20 });

/** A user's own number, with every decimal that it has. */
export function formatNumber(value: number): string {
  return EXACT.format(value);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  if (bytes < 1024 ** 2) return `${Math.round(bytes / 1024)} KB`;
  return `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}

export function formatDuration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (milliseconds < 1) return '<1 ms';
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (minutes === 0) return `${(milliseconds / 1000).toFixed(1)} s`;
  if (hours === 0) return `${minutes} min ${seconds % 60} s`;
  return hours < 48 ? `${hours} h ${minutes % 60} min` : plural(Math.floor(hours / 24), 'day');
}

/** `invoiceNumber` and `timed_out` as a person would write them. */
export function sentence(name: string): string {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replaceAll('_', ' ')
    .toLowerCase()
    .replace(/\b(id|po|iban|bic|vat|url|api|sku|ai|csv|json|xml|xlsx)\b/g, (letters) =>
      letters.toUpperCase(),
    );
  return words.charAt(0).toUpperCase() + words.slice(1);
}
