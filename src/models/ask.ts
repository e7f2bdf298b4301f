import { SECOND } from '../core/clock.js';
import { messageOf, SheafError } from '../core/errors.js';
import type { Json, JsonObject } from '../core/json.js';
import { checkedAnswer, emptyAnswer } from './answer.js';
import type { Model } from './model.js';
import { baseUrlOf, languageModel, PROVIDERS } from './providers.js';
import { strictSchema } from './schema.js';
import { excerpt, fetchFor } from './transport.js';

export interface Question {
  /** What Sheaf asks of the model. Text from a document never goes here. */
  instructions: string;
  text: string;
  /** PNG files. */
  pictures?: Uint8Array[] | undefined;
  /** Without one, the answer is the model's text. */
  schema?: JsonObject | undefined;
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
}

/** A model on a machine without a graphics card takes minutes. */
const TIMEOUT_MS = 600 * SECOND;
/** Below this a low count of tokens says more about the server's counting than about its context. */
const SMALLEST_CONTEXT = 1000;
const THINKING = /^\s*<think>[\s\S]*?<\/think>/;

/** Makes one call, and gives an answer that fits the schema or a named error. Retrying is left to the caller. */
export async function askModel(model: Model, question: Question): Promise<Json> {
  const { text, finishReason, rawFinishReason, usage } = await generate(model, question);
  if (finishReason === 'content-filter') {
    const reason = excerpt(text) || rawFinishReason;
    throw new SheafError('model_refused', `The model refused to answer${reason ? `: "${reason}"` : ''}.`);
  }
  if (finishReason === 'length') {
    const message =
      "The model's answer was cut off at its limit. Ask for less, or use a model with a larger limit.";
    throw new SheafError('model_answer_truncated', message);
  }
  checkAllWasRead(question, usage.inputTokens);
  const answer = text.replace(THINKING, '').trim();
  if (answer === '') throw emptyAnswer();
  return question.schema ? checkedAnswer(answer, question.schema) : answer;
}

async function generate(model: Model, question: Question) {
  const { text, pictures = [], schema, signal, timeoutMs = TIMEOUT_MS } = question;
  const { mostNullable, maxOutputTokens } = PROVIDERS[model.settings.provider];
  const { generateText, Output } = await import('ai');
  // The SDK would print them, into the output of a command too.
  globalThis.AI_SDK_LOG_WARNINGS ??= false;
  const strict = schema && strictSchema(schema, mostNullable);
  const format = strict
    ? ({ type: 'json', name: 'answer', schema: strict } as const)
    : ({ type: 'text' } as const);
  const images = pictures.map((image) => ({ type: 'image', image, mediaType: 'image/png' }) as const);
  try {
    return await generateText({
      model: await languageModel(model.settings, fetchFor(model, timeoutMs)),
      system: instructionsFor(question),
      messages: [{ role: 'user', content: [...images, { type: 'text', text }] }],
      // The text is parsed here and not by the SDK, once it is known why the model stopped.
      output: { ...Output.text(), responseFormat: Promise.resolve(format) },
      maxOutputTokens,
      maxRetries: 0,
      abortSignal: signal,
    });
  } catch (error) {
    if (error instanceof SheafError) throw error;
    const what = `${baseUrlOf(model.settings)} did not reply as the provider ${model.settings.provider} does`;
    const fix = "Check the connection's provider and base URL.";
    throw new SheafError('model_reply_unreadable', `${what} (${excerpt(messageOf(error))}). ${fix}`);
  }
}

/** Local servers hold the model to a schema without showing it, and the strict one has no descriptions or bounds. */
function instructionsFor({ instructions, schema }: Question): string {
  if (!schema) return instructions;
  return `${instructions}\n\nAnswer with JSON alone. It must fit this JSON Schema:\n${JSON.stringify(schema)}`;
}

/** Ollama drops what does not fit its context, and replies as usual. A word is at least one token. */
function checkAllWasRead(question: Question, tokensRead = 0): void {
  const words = `${instructionsFor(question)} ${question.text}`.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;
  if (tokensRead < SMALLEST_CONTEXT || tokensRead >= words) return;
  const what = `The model read only ${tokensRead} tokens of a question of ${words} words.`;
  throw new SheafError(
    'model_input_too_long',
    `${what} Give it a larger context: for Ollama, set OLLAMA_CONTEXT_LENGTH.`,
  );
}
