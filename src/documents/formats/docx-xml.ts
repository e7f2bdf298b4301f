/** `{ tag: children, ':@': attributes }`, or `{ '#text': text }`. */
export type XmlNode = Record<string, unknown>;

/** Formatting, deleted text, field codes, and the second copy of a text box that is kept for old readers. */
export const UNSEEN = new Set(['pPr', 'rPr', 'del', 'moveFrom', 'instrText', 'Fallback']);

export function childrenOf(nodes: XmlNode[], tag: string): XmlNode[] {
  return (nodes.find((node) => tag in node)?.[tag] ?? []) as XmlNode[];
}

export function attributeOf(node: XmlNode | undefined, name: string): string | undefined {
  return (node?.[':@'] as Record<string, string> | undefined)?.[name];
}

export function propertyOf(properties: XmlNode[], tag: string): string | undefined {
  return attributeOf(
    properties.find((node) => tag in node),
    'val',
  );
}

/** The children of the outermost nodes of a tag, at any depth. */
export function allOf(nodes: XmlNode[], tag: string): XmlNode[][] {
  return nodes.flatMap((node) =>
    Object.entries(node).flatMap(([name, children]) => {
      if (UNSEEN.has(name) || !Array.isArray(children)) return [];
      return name === tag ? [children] : allOf(children, tag);
    }),
  );
}
