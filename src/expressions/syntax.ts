export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Arithmetic = '+' | '-' | '*' | '/' | '%';
export type Logical = '&&' | '||' | '??';

export type Syntax =
  | { type: 'literal'; value: null | boolean | number | string }
  | { type: 'list'; items: Syntax[] }
  | { type: 'object'; entries: [key: string, value: Syntax][] }
  | Root
  | { type: 'member'; object: Syntax; key: Syntax }
  | { type: 'unary'; operator: '!' | '-'; operand: Syntax }
  | { type: 'binary'; operator: Comparison | Arithmetic | Logical; left: Syntax; right: Syntax }
  | { type: 'conditional'; test: Syntax; ifTrue: Syntax; ifFalse: Syntax }
  | { type: 'filter'; name: string; input: Syntax; args: Syntax[] };

export interface Root {
  type: 'root';
  name: string;
  /** Where the name begins in the source, for renaming. */
  start: number;
}

/** In the order in which they are written. */
export function childrenOf(syntax: Syntax): Syntax[] {
  switch (syntax.type) {
    case 'literal':
    case 'root':
      return [];
    case 'list':
      return syntax.items;
    case 'object':
      return syntax.entries.map(([, value]) => value);
    case 'member':
      return [syntax.object, syntax.key];
    case 'unary':
      return [syntax.operand];
    case 'binary':
      return [syntax.left, syntax.right];
    case 'conditional':
      return [syntax.test, syntax.ifTrue, syntax.ifFalse];
    case 'filter':
      return [syntax.input, ...syntax.args];
  }
}

export function rootsOf(syntax: Syntax): Root[] {
  return syntax.type === 'root' ? [syntax] : childrenOf(syntax).flatMap(rootsOf);
}
