import { useMemo } from 'react';
import { useApi } from '../../api/queries.js';
import type { Catalogue } from '../model/ports.js';

export function useCatalogue() {
  const { data, error, refetch } = useApi('listNodes', undefined, { staleTime: Number.POSITIVE_INFINITY });
  const catalogue = useMemo(
    (): Catalogue | undefined => data && new Map(data.items.map((type) => [type.type, type])),
    [data],
  );
  return { data: catalogue, error, refetch };
}
