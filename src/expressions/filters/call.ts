import { didYouMean } from '../../core/suggest.js';
import { Problem } from '../problems.js';
import type { Evaluator, Scope } from '../scope.js';
import { limitedText } from '../size.js';
import type { Syntax } from '../syntax.js';
import { isMissing, type Value } from '../values.js';
import { FILTERS } from './catalogue.js';
import type { Parameter, Signature } from './define.js';

type Compile = (syntax: Syntax) => Evaluator;

const MISSING = Symbol('missing');

function signatureFor(name: string, count: number): Signature {
  const filter = FILTERS.get(name);
  if (!filter) throw new Problem(`There is no filter "${name}".${didYouMean(name, FILTERS.keys())}`);
  const signature = filter.signatures.find(({ fewest, most }) => count >= fewest && count <= most);
  if (signature) return signature;
  const given = count === 1 ? '1 argument' : `${count} arguments`;
  throw new Problem(`The filter "${name}" cannot take ${given}. Write it as: ${filter.usage}`);
}

function named(error: unknown, name: string): unknown {
  return error instanceof Problem ? new Problem(`Filter "${name}": ${error.message}`) : error;
}

function read(name: string, parameter: Parameter<unknown>, value: Value): unknown {
  if (isMissing(value)) return parameter.readMissing ? parameter.readMissing(value) : MISSING;
  try {
    return parameter.read(value);
  } catch (error) {
    throw named(error, name);
  }
}

/** A literal is read now, so that a bad pattern or unit is found when the workflow is saved. */
function compileArgument(name: string, parameter: Parameter<unknown>, syntax: Syntax, compile: Compile) {
  if (syntax.type === 'literal') {
    const constant = read(name, parameter, syntax.value);
    return () => constant;
  }
  const evaluate = compile(syntax);
  return (scope: Scope) => read(name, parameter, evaluate(scope));
}

export function compileFilter(syntax: Extract<Syntax, { type: 'filter' }>, compile: Compile): Evaluator {
  const { name } = syntax;
  const evaluateInput = compile(syntax.input);
  const signature = signatureFor(name, syntax.args.length);
  const readers = syntax.args.map((argument, index) => {
    const parameter = signature.parameters[Math.min(index, signature.parameters.length - 1)];
    return compileArgument(name, parameter as Parameter<unknown>, argument, compile);
  });
  return (scope) => {
    const value = evaluateInput(scope);
    const input = read(name, signature.input, value);
    if (input === MISSING) return value;
    const args = readers.map((reader) => reader(scope));
    if (args.includes(MISSING)) return undefined;
    try {
      const result = signature.apply(input, ...args);
      return typeof result === 'string' ? limitedText(result) : result;
    } catch (error) {
      throw named(error, name);
    }
  };
}
