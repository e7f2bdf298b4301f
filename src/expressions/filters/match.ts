import { RE2JS } from 're2js';
import { messageOf } from '../../core/errors.js';
import { memoize } from '../../core/memo.js';
import { Problem, shown } from '../problems.js';
import { defineFilter, type Parameter } from './define.js';
import { between, shortText, text } from './parameters.js';

// RE2 takes time in proportion to the text, where JavaScript's own engine can take years over `(a+)+$`.
const compilePattern = memoize((source) => {
  try {
    return RE2JS.compile(source);
  } catch (error) {
    throw new Problem(`${shown(source)} is not a pattern in RE2 syntax (${messageOf(error)}).`);
  }
}, 32);

const pattern: Parameter<RE2JS> = { read: (value) => compilePattern(shortText(value, 'a pattern')) };

export const match = defineFilter({
  usage: 'match: pattern, group?',
  description:
    'What a regular expression finds: its first group if it has one, and null if it finds nothing.',
  input: text,
  required: [pattern],
  optional: [between(0, 99)],
  apply(input, expression, group = Math.min(expression.groupCount(), 1)) {
    if (group > expression.groupCount()) throw new Problem(`The pattern has no group ${group}.`);
    const matcher = expression.matcher(input);
    return matcher.find() ? matcher.group(group) : null;
  },
});
