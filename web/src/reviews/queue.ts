import { useSearchParams } from 'react-router';
import { REVIEW_STATUSES, type ReviewRecord } from '../../../src/api/reviews.js';
import { api } from '../api/client.js';
import { useSession } from '../shell/session.js';
import { mayDecide } from './model/slot.js';

/** The queue's filters. They go along in the address of each review, so that "next" keeps to them. */
export function useQueue() {
  const [address] = useSearchParams();
  const me = useSession().user?.email;
  const assignee = address.get('assignee') ?? undefined;
  const filter = {
    status: REVIEW_STATUSES.find((status) => status === address.get('status')) ?? 'pending',
    workflow: address.get('workflow') ?? undefined,
    assignee: assignee === 'me' ? me : assignee,
  };
  const search = address.size > 0 ? `?${address}` : '';

  /** What is assigned to a colleague is left to them, unless the filter asks for theirs. */
  const isForMe = (review: ReviewRecord) =>
    mayDecide(review) && [null, me, filter.assignee].includes(review.assignee);

  /** The oldest that came after `current`, or else the oldest of all. */
  async function findNext(current?: ReviewRecord): Promise<ReviewRecord | undefined> {
    let oldest: ReviewRecord | undefined;
    let cursor: string | undefined;
    do {
      const page = await api.listReviews({ query: { ...filter, status: 'pending', limit: 25, cursor } });
      const open = page.items.filter((review) => isForMe(review) && review.id !== current?.id);
      const later = open.find(({ id }) => !current || id > current.id);
      if (later) return later;
      oldest ??= open[0];
      cursor = page.next ?? undefined;
    } while (cursor);
    return oldest;
  }

  return {
    filter,
    findNext,
    address: `/reviews${search}`,
    addressOf: ({ id }: ReviewRecord) => `/reviews/${id}${search}`,
  };
}
