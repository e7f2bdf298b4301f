import { useSearchParams } from 'react-router';

/** A filter or a choice that lives in the address, so that it survives a reload and can be shared. */
export function useUrlState(name: string): [string | undefined, (value: string | null | undefined) => void] {
  const [search, setSearch] = useSearchParams();
  const set = (value: string | null | undefined) => {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setSearch(next, { replace: true, preventScrollReset: true });
  };
  return [search.get(name) ?? undefined, set];
}
