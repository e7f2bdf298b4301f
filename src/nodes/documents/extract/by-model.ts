import { SheafError } from '../../../core/errors.js';
import type { Json } from '../../../core/json.js';
import { type OutsideContext, requireDocument } from '../../../engine/outside-context.js';
import { joinAnswers } from '../../../extraction/model/join.js';
import { type Passage, partsOf } from '../../../extraction/model/parts.js';
import { questionAbout } from '../../../extraction/model/question.js';
import type { ExtractRequest } from '../../../extraction/request.js';
import { askModel } from '../../../models/ask.js';
import type { Model } from '../../../models/model.js';
import { baseUrlOf } from '../../../models/providers.js';
import type { ReadingRequest } from '../reading.js';
import { creditsFor, picturesOf } from '../showing.js';

const TOO_MUCH = ['model_answer_truncated', 'model_input_too_long'];

/** Has a model read a document, part by part. Each answer is kept, so a retry asks only for the parts that it lacks. */
export class ModelReader {
  /** For the calls that gave an answer. */
  credits = 0;

  constructor(
    private readonly model: Model,
    private readonly request: ExtractRequest,
    private readonly reading: ReadingRequest,
    private readonly context: OutsideContext<unknown>,
  ) {}

  read(passages: Passage[]): Promise<Json> {
    const parts = partsOf(passages);
    return this.readParts(parts, parts.length === 1);
  }

  private async readParts(parts: Passage[][], isWhole: boolean): Promise<Json> {
    let answer: Json = null;
    for (const part of parts) answer = joinAnswers(answer, await this.readPart(part, isWhole));
    return answer;
  }

  private readPart(passages: Passage[], isWhole: boolean): Promise<Json> {
    const { model, reading, context } = this;
    const { run, services, signal } = context;
    const question = questionAbout(passages, this.request, isWhole);
    const about = [baseUrlOf(model.settings), model.settings.model, model.settings.images, question];
    const key = { workspaceId: run.workspaceId, sha256: requireDocument(run).sha256, about };
    return services.answers.keptOr(key, async () => {
      const pictures = await picturesOf(passages, model, reading, context);
      try {
        const answer = await askModel(model, { ...question, pictures, signal });
        this.credits += creditsFor(passages);
        return answer;
      } catch (error) {
        if (passages.length === 1 || !(error instanceof SheafError && TOO_MUCH.includes(error.code)))
          throw error;
        const half = Math.ceil(passages.length / 2);
        return this.readParts([passages.slice(0, half), passages.slice(half)], false);
      }
    });
  }
}
