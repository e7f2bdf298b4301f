import type { LanguageModel } from 'ai';
import type { ConnectionSettings } from '../api/connections.js';

export type ModelSettings = ConnectionSettings<'model'>;

interface Provider {
  baseUrl: string;
  /** How many properties of a schema may be null before the provider refuses it. */
  mostNullable: number;
  /** Left out where it can be: servers that speak OpenAI's protocol disagree on the setting's name. */
  maxOutputTokens?: number;
  open(
    options: { baseURL: string; apiKey: string; fetch: typeof fetch },
    model: string,
  ): Promise<LanguageModel>;
}

export const PROVIDERS: Record<ModelSettings['provider'], Provider> = {
  'openai-compatible': {
    baseUrl: 'https://api.openai.com/v1',
    mostNullable: Number.POSITIVE_INFINITY,
    async open(options, model) {
      const { createOpenAICompatible } = await import('@ai-sdk/openai-compatible');
      return createOpenAICompatible({ ...options, name: 'sheaf', supportsStructuredOutputs: true })(model);
    },
  },
  anthropic: {
    baseUrl: 'https://api.anthropic.com/v1',
    mostNullable: 16,
    maxOutputTokens: 16_000,
    open: async (options, model) => (await import('@ai-sdk/anthropic')).createAnthropic(options)(model),
  },
  google: {
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta',
    mostNullable: Number.POSITIVE_INFINITY,
    open: async (options, model) => (await import('@ai-sdk/google')).createGoogleGenerativeAI(options)(model),
  },
};

/** People give a bare host, or the whole address of the call, as often as the base that lies between. */
export function baseUrlOf({ provider, baseUrl }: ModelSettings): string {
  const own = PROVIDERS[provider].baseUrl;
  const url = new URL(baseUrl ?? own);
  const path = url.pathname.replace(/\/+$/, '').replace(/\/(chat\/completions|messages|models)$/, '');
  return url.origin + (path || new URL(own).pathname);
}

export function languageModel(settings: ModelSettings, send: typeof fetch): Promise<LanguageModel> {
  // Both are always given, or the SDK would take the server's own from its environment.
  const options = { baseURL: baseUrlOf(settings), apiKey: settings.apiKey ?? '', fetch: send };
  return PROVIDERS[settings.provider].open(options, settings.model);
}
