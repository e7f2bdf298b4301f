import { SheafError } from '../../core/errors.js';
import type { Json, Path } from '../../core/json.js';
import { matchesIn, parsePattern } from '../../core/path-pattern.js';
import { defineNode } from '../../engine/node.js';
import type { Scope } from '../../expressions/scope.js';
import type { Template } from '../../expressions/template.js';
import { type LineSource, type Reconciled, reconcile, verdict } from '../../matching/reconcile.js';
import { type BothSides, type Difference, obstacle } from '../../matching/rules.js';
import { isBlank } from '../../matching/values.js';
import { pathText, type ReconcileConfig, reconcileConfig, reconcileFaults } from './reconcile/config.js';

export const reconcileNode = defineNode({
  type: 'reconcile',
  kind: 'local',
  category: 'action',
  label: 'Reconcile',
  description:
    'Compares two records, field by field and line by line, and never fails. The payload is the carried side. The metadata is matched, differences and pairs.',
  preview: true,
  config: reconcileConfig,
  check: reconcileFaults,
  run({ config, scope }) {
    const obstacles: Difference[] = [];
    const attempt = <T>(path: string, subject: string, work: () => T): T | null => {
      try {
        return work();
      } catch (error) {
        if (!(error instanceof SheafError)) throw error;
        obstacles.push(obstacle(path, `${subject} could not be worked out. ${error.message}`));
        return null;
      }
    };
    const sides = {
      a: attempt('a', 'Side a', () => config.a.render(scope)),
      b: attempt('b', 'Side b', () => config.b.render(scope)),
    };
    const result =
      obstacles.length > 0 ? null : attempt('', 'The comparison', () => compare(config, sides, scope));
    const carried = sides[config.carry];
    return { payload: isBlank(carried) ? null : carried, metadata: result ?? verdict(obstacles) };
  },
});

function compare(
  { fields, lines, locale }: ReconcileConfig,
  sides: BothSides<Json>,
  scope: Scope,
): Reconciled {
  if (!lines) return reconcile({ ...sides, fields, locale });
  const a = sourcesOf(lines.a, sides.a, scope);
  const b = sourcesOf(lines.b, sides.b, scope);
  const less: LineSource[] = [[['less'], lines.less?.render(scope)]];
  return reconcile({ ...sides, fields, locale, lines: { ...lines, a, b, less } });
}

function sourcesOf(template: Template, side: Json, scope: Scope): LineSource[] {
  const text = pathText(template);
  if (text === undefined) return [[['lines'], template.render(scope)]];
  const found = [...matchesIn(side, parsePattern(text) as Path)];
  return found.length > 0 ? found : [[['lines'], undefined]];
}
