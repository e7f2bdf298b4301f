import { timingSafeEqual } from 'node:crypto';
import type { Vault } from '../crypto/vault.js';

export interface ResumeTarget {
  runId: string;
  node: string;
  position: number[];
}

/** The links that Sheaf sends out. */
export class Links {
  /** Where a server on this machine listens. It stands in for SHEAF_PUBLIC_URL, and the server corrects it. */
  localBase = 'http://127.0.0.1:4800';

  constructor(
    private readonly vault: Vault,
    private readonly publicUrl: string | undefined,
  ) {}

  get base(): string {
    return this.publicUrl ?? this.localBase;
  }

  toRun(id: string): string {
    return `${this.base}/runs/${id}`;
  }

  toReview(id: string): string {
    return `${this.base}/reviews/${id}`;
  }

  /** Whoever holds this link may end that one wait, so it carries a signature in place of a key. */
  toResume({ runId, node, position }: ResumeTarget): string {
    const target = [runId, node, ...position].join('.');
    return `${this.base}/api/v1/resume/${target}.${this.sign(target)}`;
  }

  /** The target of the last part of a resume link, if its signature holds. */
  readResumeToken(token: string): ResumeTarget | undefined {
    const parts = token.split('.');
    const [given, expected] = [Buffer.from(parts.pop() ?? ''), Buffer.from(this.sign(parts.join('.')))];
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    const [runId = '', node = '', ...position] = parts;
    return { runId, node, position: position.map(Number) };
  }

  private sign(target: string): string {
    return this.vault.digest(`resume:${target}`);
  }
}
