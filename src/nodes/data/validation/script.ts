import type { z } from 'zod';
import { SheafError } from '../../../core/errors.js';
import { kindOf } from '../../../core/json.js';
import type { ScriptCall } from '../../../scripts/call.js';
import { prepareScript, scriptField } from '../transform/script.js';
import { findingsIn, type Mode, modeConfig } from './mode.js';

const ANSWERS = 'true, false, a message, a list of errors, or {valid, errors}';

export const scriptConfig = modeConfig(
  'script',
  { title: 'Script', description: 'Checks the input in JavaScript.' },
  { script: scriptField(`The body of a function that sees payload and nodes, and returns ${ANSWERS}.`) },
);

export const scriptMode: Mode<z.output<typeof scriptConfig>, ScriptCall> = {
  prepare: (context) => prepareScript(context.config.script, context),
  async perform(call, { services }) {
    const answer = await services.scripts.run(call);
    const errors = findingsIn(typeof answer === 'string' && answer !== '' ? [answer] : answer);
    if (errors) return { errors };
    throw new SheafError(
      'invalid_verdict',
      `The script must return ${ANSWERS}, but returned ${kindOf(answer)}.`,
    );
  },
};
