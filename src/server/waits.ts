import type { FastifyReply } from 'fastify';

/** The requests that are being held open: long polls and event streams. */
export class Waits {
  private readonly open = new Set<AbortController>();
  private ended = false;

  /** Aborts when the client goes away or the server stops. */
  signalFor({ raw }: FastifyReply): AbortSignal {
    if (this.ended || raw.destroyed) return AbortSignal.abort();
    const controller = new AbortController();
    this.open.add(controller);
    raw.once('close', () => {
      this.open.delete(controller);
      controller.abort();
    });
    return controller.signal;
  }

  endAll(): void {
    this.ended = true;
    for (const controller of this.open) controller.abort();
  }
}
