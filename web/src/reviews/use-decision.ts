import { useNavigate } from 'react-router';
import { api } from '../api/client.js';
import { problemOf } from '../api/errors.js';
import { queryClient, refresh, useAction } from '../api/queries.js';
import { sentence } from '../ui/format.js';
import { notifyDone } from '../ui/notify.js';
import { titleOf } from './model/summary.js';
import { useQueue } from './queue.js';
import { useDesk } from './use-desk.js';
import { remember } from './use-draft.js';

/** Approving, rejecting and skipping. Each leads to the next review, or back to the queue when there is none. */
export function useDecision() {
  const { review, draft, form, goTo, showFaults } = useDesk();
  const queue = useQueue();
  const navigate = useNavigate();
  const params = { id: review.id };

  async function goOn(): Promise<void> {
    const from = location.pathname;
    // The queue can say better than this screen why it cannot be loaded.
    const next = await queue.findNext(review).catch(() => undefined);
    if (next) remember(next);
    else queryClient.removeQueries({ queryKey: ['listReviews'] });
    if (location.pathname === from) await navigate(next ? queue.addressOf(next) : queue.address);
  }

  async function send(rejection: { note?: string } | null): Promise<void> {
    await draft.hold();
    try {
      const decided = await (rejection
        ? api.rejectReview({ params, body: rejection })
        : api.approveReview({ params, body: { data: draft.data } }));
      notifyDone(`${sentence(decided.status)} ${titleOf(decided)}`);
      await goOn();
      remember(decided);
    } catch (error) {
      if (problemOf(error)?.code === 'review_closed') return refresh('getReview');
      draft.resume();
      throw error;
    }
  }

  const decision = useAction(send, { quiet: true, refresh: ['listReviews', 'getUsage'] });
  const skipping = useAction(goOn);
  const isBusy = decision.isPending || skipping.isPending;

  function approve(): void {
    const faulty = form.slots.find(({ fault }) => fault);
    showFaults();
    if (faulty) goTo(faulty.id);
    else if (!isBusy) decision.mutate(null);
  }

  return {
    decision,
    approve,
    reject: (note: string) => isBusy || decision.mutate({ note: note.trim() || undefined }),
    skip: () => isBusy || skipping.mutate(),
  };
}
