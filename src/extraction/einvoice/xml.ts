import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { plainNumber } from '../../core/decimal.js';
import { messageOf, SheafError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { Finding, type Scalar } from '../findings.js';

type Node = { [name: string]: Node[] | string | undefined };

const parser = new XMLParser({
  ignoreAttributes: false,
  ignoreDeclaration: true,
  ignorePiTags: true,
  parseTagValue: false,
  alwaysCreateTextNode: true,
  htmlEntities: true,
  maxNestedTags: LIMITS.nesting,
  isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
});

const localName = (name: string) => name.slice(name.indexOf(':') + 1);

export function stated<T extends Scalar>(value: T | undefined): Finding<T> | undefined {
  return value === undefined ? undefined : new Finding(value, [], undefined, 1);
}

/** An element, searched by paths of local names. A path may offer alternatives: `Name|Description`. */
export class Element {
  constructor(private readonly node: Node = {}) {}

  all(path: string): Element[] {
    let nodes = [this.node];
    for (const step of path.split('/')) {
      nodes = nodes.flatMap((node) => step.split('|').flatMap((name) => childrenOf(node, name)));
    }
    return nodes.map((node) => new Element(node));
  }

  /** An element that is missing reads as an empty one. */
  first(path: string): Element {
    return this.all(path)[0] ?? new Element();
  }

  attribute(name: string): string | undefined {
    return this.node[`@_${name}`] as string | undefined;
  }

  get content(): string | undefined {
    return (this.node['#text'] as string | undefined) || undefined;
  }

  text(...paths: string[]): Finding<string> | undefined {
    return stated(paths.flatMap((path) => this.all(path)).find((element) => element.content)?.content);
  }

  number(...paths: string[]): Finding<number> | undefined {
    return stated(decimalOf(this.text(...paths)?.value));
  }

  date(...paths: string[]): Finding<string> | undefined {
    const parts = /^(\d{4})-?(\d\d)-?(\d\d)/.exec(this.text(...paths)?.value ?? '');
    return stated(parts?.slice(1).join('-'));
  }
}

/** XML Schema also allows `+5`, `.5` and `5.`. */
export function decimalOf(text: string | undefined): number | undefined {
  return plainNumber((text ?? '').replace(/^\+|\.$/g, '').replace(/^(-?)\./, '$10.'));
}

function childrenOf(node: Node, name: string): Node[] {
  const keys = Object.keys(node).filter((key) => Array.isArray(node[key]) && localName(key) === name);
  return keys.flatMap((key) => node[key] as Node[]);
}

export function parseXml(xml: string): { root: Element; name: string; namespace: string } {
  if (/<!DOCTYPE/i.test(xml.replace(/<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$)/g, ''))) {
    const message = 'The XML has a DTD, which no e-invoice may have. Ask the sender for a file without one.';
    throw new SheafError('document_unsupported', message);
  }
  const [tag = '', nodes] = Object.entries(wellFormed(xml.trimStart()))[0] ?? [];
  const root = new Element((nodes as Node[] | undefined)?.[0]);
  const prefix = tag.includes(':') ? `:${tag.slice(0, tag.indexOf(':'))}` : '';
  return { root, name: localName(tag), namespace: root.attribute(`xmlns${prefix}`) ?? '' };
}

function wellFormed(xml: string): Node {
  const damaged = (why: string) =>
    new SheafError(
      'document_damaged',
      `The XML is cut off or damaged (${why}). Ask the sender for a new copy.`,
    );
  const verdict = XMLValidator.validate(xml);
  if (verdict !== true) throw damaged(`line ${verdict.err.line}`);
  try {
    return parser.parse(xml);
  } catch (error) {
    throw damaged(messageOf(error));
  }
}
