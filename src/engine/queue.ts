/** A shared queue whose jobs only say "advance run X". A job that is lost or doubled changes nothing. */
export interface RunQueue {
  /** One job per run and wake time, however often it is added. */
  add(jobs: { runId: string; wakeAt: number }[], now: number): Promise<void>;
  /** Hands jobs to `advance`. A job counts as done when that resolves. */
  consume(advance: (runId: string) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}
