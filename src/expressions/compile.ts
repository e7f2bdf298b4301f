import { type JsonObject, setOwn } from '../core/json.js';
import { compileFilter } from './filters/call.js';
import { ARITHMETIC, COMPARISONS } from './operators.js';
import type { Evaluator } from './scope.js';
import { limited } from './size.js';
import type { Syntax } from './syntax.js';
import { member } from './values.js';

type SyntaxOf<Type> = Extract<Syntax, { type: Type }>;

const OPERATIONS = { ...COMPARISONS, ...ARITHMETIC };

function compileObject(syntax: SyntaxOf<'object'>): Evaluator {
  const entries = syntax.entries.map(([key, value]) => ({ key, value: compile(value) }));
  return (scope) => {
    const object: JsonObject = {};
    for (const { key, value } of entries) setOwn(object, key, value(scope) ?? null);
    return limited(object);
  };
}

function compileMember(syntax: SyntaxOf<'member'>): Evaluator {
  const object = compile(syntax.object);
  const key = compile(syntax.key);
  if (syntax.object.type !== 'root' || syntax.object.name !== 'payload') {
    return (scope) => member(object(scope), key(scope));
  }
  return (scope) => {
    const name = key(scope);
    if (scope.loop && (name === 'item' || name === 'index')) return scope.loop[name];
    return member(object(scope), name);
  };
}

function compileBinary(syntax: SyntaxOf<'binary'>): Evaluator {
  const left = compile(syntax.left);
  const right = compile(syntax.right);
  // What JavaScript holds to be false is, for JSON values, exactly what the language does.
  if (syntax.operator === '&&') return (scope) => left(scope) && right(scope);
  if (syntax.operator === '||') return (scope) => left(scope) || right(scope);
  if (syntax.operator === '??') return (scope) => left(scope) ?? right(scope);
  const operate = OPERATIONS[syntax.operator];
  return (scope) => operate(left(scope), right(scope));
}

/** Turns the tree into closures once, so that evaluating it decides nothing that was known beforehand. */
export function compile(syntax: Syntax): Evaluator {
  switch (syntax.type) {
    case 'literal':
      return () => syntax.value;
    case 'root':
      return (scope) => scope.root(syntax.name);
    case 'list': {
      const items = syntax.items.map(compile);
      return (scope) => limited(items.map((item) => item(scope) ?? null));
    }
    case 'object':
      return compileObject(syntax);
    case 'member':
      return compileMember(syntax);
    case 'unary': {
      const operand = compile(syntax.operand);
      return syntax.operator === '!'
        ? (scope) => !operand(scope)
        : (scope) => ARITHMETIC['-'](0, operand(scope));
    }
    case 'binary':
      return compileBinary(syntax);
    case 'conditional': {
      const test = compile(syntax.test);
      const ifTrue = compile(syntax.ifTrue);
      const ifFalse = compile(syntax.ifFalse);
      return (scope) => (test(scope) ? ifTrue(scope) : ifFalse(scope));
    }
    case 'filter':
      return compileFilter(syntax, compile);
  }
}
