import { useMemo, useRef } from 'react';

/**
 * Hands back the former object for each element that has not changed, so that only the rest are drawn again.
 * If none has, it is the former list.
 */
export function useStable<Element extends { id: string }>(elements: Element[]): Element[] {
  const former = useRef(new Map<string, Element>());
  const formerList = useRef<Element[]>([]);
  return useMemo(() => {
    const current = new Map<string, Element>();
    for (const element of elements) {
      const content = JSON.stringify(element);
      current.set(content, former.current.get(content) ?? element);
    }
    former.current = current;
    const list = [...current.values()];
    const isSame =
      list.length === formerList.current.length &&
      list.every((each, index) => each === formerList.current[index]);
    if (!isSame) formerList.current = list;
    return formerList.current;
  }, [elements]);
}
