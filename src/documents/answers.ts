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
  constructor(
    private readonly db: Database,
    private readonly codec: Codec,
    private readonly vault: Vault,
  ) {}

  async kept(question: Question): Promise<Json | undefined> {
    const row = await this.db.read.first(selectAnswer, { digest: this.digestOf(question) });
    return row && this.codec.decode<Json>(row.answer);
  }

  /** Always sealed, since a later run that asks the same may be one with sensitive data. */
  async keep(question: Question, answer: Json): Promise<void> {
    const row = {
      digest: this.digestOf(question),
      sha256: question.sha256,
      answer: this.codec.encode(answer, true),
    };
    await this.db.transaction((tx) => tx.run(insertAnswer, row));
  }

  private digestOf({ workspaceId, sha256, about }: Question): string {
    return this.vault.digest(JSON.stringify([workspaceId, sha256, about]));
  }
}
