import type { Json } from '../core/json.js';
import type { Codec } from '../crypto/codec.js';
import type { Vault } from '../crypto/vault.js';
import type { Database } from '../db/database.js';
import { query } from '../db/query.js';

export interface Question {
  workspaceId: string;
  /** Of the document that is asked about. */
  sha256: string;
  /** Everything else that could change the answer: the model, the schema, the pages, the hints. */
  about: unknown;
}

const selectAnswer = query((db, { digest }: { digest: string }) =>
  db.selectFrom('model_answers').select('answer').where('digest', '=', digest),
);
const insertAnswer = query(
  (db, { digest, sha256, answer }: { digest: string; sha256: string; answer: string }) =>
    db
      .insertInto('model_answers')
      .values({ digest, sha256, answer })
      .onConflict((conflict) => conflict.doNothing()),
);

/** What models said about documents, kept for as long as the document is, so that nothing is paid for twice. */
export class Answers {
  private readonly underWay = new Map<string, Promise<Json>>();

  constructor(
    private readonly db: Database,
    private readonly codec: Codec,
    private readonly vault: Vault,
  ) {}

  /** The kept answer, or else a new one. Copies of a file that arrive together wait for the first one's call. */
  async keptOr(question: Question, ask: () => Promise<Json>): Promise<Json> {
    const digest = this.digestOf(question);
    // Another step's failure may be its own, such as a cancellation, so each that waited then tries for itself.
    while (this.underWay.has(digest)) await Promise.allSettled([this.underWay.get(digest)]);
    const answer = this.readOrAsk(digest, question.sha256, ask).finally(() => this.underWay.delete(digest));
    this.underWay.set(digest, answer);
    return answer;
  }

  private async readOrAsk(digest: string, sha256: string, ask: () => Promise<Json>): Promise<Json> {
    const kept = await this.db.read.first(selectAnswer, { digest });
    if (kept) return this.codec.decode<Json>(kept.answer);
    const answer = await ask();
    // Always sealed, since a later run that asks the same may be one with sensitive data.
    const row = { digest, sha256, answer: this.codec.encode(answer, true) };
    await this.db.transaction((tx) => tx.run(insertAnswer, row));
    return answer;
  }

  private digestOf({ workspaceId, sha256, about }: Question): string {
    return this.vault.digest(JSON.stringify([workspaceId, sha256, about]));
  }
}
