import { z } from 'zod';
import { SheafError } from '../../../core/errors.js';
import type { Json, Path } from '../../../core/json.js';
import { formatPath, parsePath, valueAt } from '../../../core/path.js';
import type { ConfigFault } from '../../../definition/descriptor.js';
import { expression, jsonTemplate, literalText, textTemplate } from '../../../definition/fields.js';
import { excerpt, shown } from '../../../expressions/problems.js';
import type { Scope } from '../../../expressions/scope.js';
import { contentKey } from '../../../expressions/values.js';
import { type Finding, type Mode, modeConfig } from './mode.js';
import { isBlank, OPERATORS, type Operator, type OperatorName } from './operators.js';

const EVERY_ITEM = /\[\*\]\.?/;

const TAKE_A_VALUE = Object.entries<Operator>(OPERATORS).flatMap(([name, { valueFault }]) =>
  valueFault ? [name] : [],
);

const message = textTemplate({
  title: 'Message',
  description: 'What to say when the rule is broken.',
}).optional();

const pathRule = z.strictObject({
  path: literalText({ title: 'Path', description: 'Into the input. lines[*].sku covers every line.' }),
  operator: z
    .enum(Object.keys(OPERATORS) as OperatorName[])
    .meta({ title: 'Operator', description: 'What the value there must be.' }),
  value: jsonTemplate({
    title: 'Value',
    description: 'What it is compared with.',
    shownWhen: { operator: TAKE_A_VALUE },
  }).optional(),
  optional: z.boolean().default(false).meta({ title: 'Optional', description: 'Lets a blank value pass.' }),
  message,
});

const conditionRule = z.strictObject({
  condition: expression({ title: 'Condition', description: 'What must hold.' }),
  path: literalText({ title: 'Path', description: 'The field that a reviewer should look at.' }).optional(),
  message,
});

export const rulesConfig = modeConfig(
  'rules',
  { title: 'Rules', description: 'Checks fields with operators and conditions.' },
  {
    rules: z
      .array(z.union([pathRule, conditionRule]))
      .min(1)
      .meta({
        title: 'Rules',
        description: 'Each is {path, operator, value?} or {condition}. All are checked.',
      }),
  },
);

type PathRule = z.output<typeof pathRule>;

/** `notList` marks a place where [*] met something else than a list. */
type Place = { path: Path; value: Json | undefined; notList?: true };

function* placesAt([steps = [], ...rest]: Path[], from: Place): Generator<Place> {
  const place = { path: [...from.path, ...steps], value: valueAt(from.value, steps) };
  if (rest.length === 0) yield place;
  else if (!Array.isArray(place.value)) yield { ...place, notList: true };
  else {
    for (const [index, value] of place.value.entries())
      yield* placesAt(rest, { path: [...place.path, index], value });
  }
}

function wantedBy({ path, operator, value }: PathRule, scope: Scope): Json {
  const wanted = value?.render(scope) ?? null;
  const fault = (OPERATORS[operator] as Operator).valueFault?.(wanted);
  if (fault === undefined) return wanted;
  const given = `${excerpt(String(value?.source))} gave ${shown(wanted)}`;
  throw new SheafError('invalid_rule', `The value of the rule "${path} ${operator}" ${fault}, but ${given}.`);
}

/** Says what is wrong with a value that is there, if anything is. */
type Judge = (value: Json) => string | undefined;

/** On `lines[*].sku`, "unique" is about the items together. */
function repeatJudge(): Judge {
  const seen = new Set<string>();
  return (value) => {
    const key = contentKey(value);
    if (seen.has(key)) return `repeats ${shown(value)}`;
    seen.add(key);
    return undefined;
  };
}

function operatorJudge(operator: Operator, wanted: Json, demand: string): Judge {
  return (value) => {
    if (operator.holds(value, wanted)) return undefined;
    return typeof value === 'object' ? demand : `${demand}, but is ${shown(value)}`;
  };
}

function judgeFor(rule: PathRule, wanted: Json): (place: Place) => string | undefined {
  const operator: Operator = OPERATORS[rule.operator];
  const demand = rule.value ? `${operator.demand} ${excerpt(JSON.stringify(wanted))}` : operator.demand;
  const missing = rule.operator === 'required' ? demand : `${demand}, but is missing`;
  const allowsBlank = rule.optional || operator.whenBlank?.(wanted);
  const acrossItems = rule.operator === 'unique' && EVERY_ITEM.test(rule.path);
  const judge = acrossItems ? repeatJudge() : operatorJudge(operator, wanted, demand);
  return ({ value = null, notList }) => {
    if (isBlank(value) && allowsBlank) return undefined;
    if (notList) return 'must be a list';
    return isBlank(value) ? missing : judge(value);
  };
}

function* findingsOf(rule: PathRule, input: Json, scope: Scope): Generator<Finding> {
  const judge = judgeFor(rule, wantedBy(rule, scope));
  const legs = rule.path.split(EVERY_ITEM).map((leg) => parsePath(leg) ?? []);
  let ownMessage: string | undefined;
  for (const place of placesAt(legs, { path: [], value: input })) {
    const problem = judge(place);
    if (problem === undefined) continue;
    const path = formatPath(place.path);
    ownMessage ??= rule.message?.renderText(scope);
    yield { path, message: ownMessage ?? `${path || 'The data'} ${problem}.` };
  }
}

function* ruleFaults({ path, operator, value }: PathRule): Iterable<ConfigFault> {
  const { valueFault }: Operator = OPERATORS[operator];
  if (path.split(EVERY_ITEM).some((leg) => !parsePath(leg))) {
    yield { path: ['path'], message: 'must be a path such as total, lines[0].sku or lines[*].sku' };
  }
  if (Boolean(value) !== Boolean(valueFault)) {
    yield {
      path: ['value'],
      message: `${value ? 'is not used by' : 'is required for'} the operator ${operator}`,
    };
  }
  const message = value?.constant && valueFault?.(value.source);
  if (message) yield { path: ['value'], message };
}

export const rulesMode: Mode<z.output<typeof rulesConfig>> = {
  *check({ rules }) {
    for (const [index, rule] of rules.entries()) {
      if ('condition' in rule) continue;
      for (const { path, message } of ruleFaults(rule)) yield { path: ['rules', index, ...path], message };
    }
  },
  judge({ config, input, scope }) {
    const errors = config.rules.flatMap((rule) => {
      if (!('condition' in rule)) return [...findingsOf(rule, input, scope)];
      if (rule.condition.holds(scope)) return [];
      const message = rule.message?.renderText(scope) ?? `${rule.condition.source} does not hold.`;
      return [{ path: rule.path ?? '', message }];
    });
    return { errors };
  },
};
