import { type Command, Option } from 'commander';
import type { JsonObject } from '../core/json.js';
import { usageError } from './exit.js';

export interface ModelOptions {
  model?: string;
  provider?: string;
  baseUrl?: string;
  images?: boolean;
  engine?: string;
  hints?: string;
}

export function withModelOptions(command: Command): Command {
  return command
    .option('--model <name>', 'a language model to consult. Its key is read from SHEAF_MODEL_API_KEY')
    .addOption(
      new Option('--provider <name>', "the model's provider: openai-compatible unless given").choices([
        'openai-compatible',
        'anthropic',
        'google',
      ]),
    )
    .option('--base-url <url>', "the model's server, such as http://localhost:11434")
    .option('--images', 'also send the model the pages as pictures')
    .addOption(
      new Option('--engine <name>', 'auto asks the model only where there is a doubt').choices([
        'auto',
        'builtin',
        'model',
      ]),
    )
    .option('--hints <text>', 'advice for the model');
}

/** The settings of the model connection that the options describe, if they name a model. */
export function modelSettingsOf(options: ModelOptions): JsonObject | undefined {
  const { model, provider, baseUrl, images, engine, hints } = options;
  if (!model) {
    const given = { provider, 'base-url': baseUrl, images, hints, 'engine model': engine === 'model' };
    const stray = Object.entries(given).find(([, value]) => value)?.[0];
    if (stray) throw usageError(`--${stray} needs a model. Name one with --model.`);
    return undefined;
  }
  if (baseUrl !== undefined && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl)))
    throw usageError('--base-url must be an address that begins with http:// or https://.');
  return {
    model,
    provider: provider ?? 'openai-compatible',
    baseUrl: baseUrl ?? null,
    apiKey: process.env.SHEAF_MODEL_API_KEY ?? null,
    images: images ?? false,
    default: true,
  };
}
