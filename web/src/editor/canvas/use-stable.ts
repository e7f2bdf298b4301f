import { useMemo, useRef } from 'react';

/** Hands back the former object for each element that has not changed, so that only the rest are drawn again. */
export function useStable<Element extends { id: string }>(elements: Element[]): Element[] {
  const former = useRef(new Map<string, Element>());
  return useMemo(() => {
    const current = new Map<string, Element>();
    for (const element of elements) {
      const content = JSON.stringify(element);
      current.set(content, former.current.get(content) ?? element);
    }
    former.current = current;
    return [...current.values()];
  }, [elements]);
}
