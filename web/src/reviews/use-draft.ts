import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import type { ReviewRecord } from '../../../src/api/reviews.js';
import { type Json, sameJson } from '../../../src/core/json.js';
import { api } from '../api/client.js';
import { problemOf } from '../api/errors.js';
import { queryClient, queryOf, refresh } from '../api/queries.js';
import { useLeaveWarning } from '../ui/use-leave-warning.js';
import { mayDecide } from './model/slot.js';

const PAUSE_MS = 400;

export function remember(review: ReviewRecord): void {
  queryClient.setQueryData(queryOf('getReview', { params: { id: review.id } }).queryKey, (known) =>
    // An answer that was slow must not open a closed review again.
    known && known.status !== 'pending' ? known : review,
  );
}

/** The data as it is being edited. It is saved on the server shortly after each change. */
export function useDraft(review: ReviewRecord) {
  const [edited, setEdited] = useState<{ data: Json }>();
  const save = useMutation({
    // One save at a time, so that an older one cannot overtake.
    scope: { id: review.id },
    mutationFn: ({ data }: { data: Json }) =>
      api.saveReviewDraft({
        params: { id: review.id },
        body: { data: sameJson(data, review.data) ? null : data },
      }),
    retry: (failures, error) => failures < 2 && (problemOf(error)?.status ?? 500) >= 500,
    onSuccess: remember,
    onError: () => void refresh('getReview'),
  });
  const lastSave = useRef<Promise<unknown>>(undefined);
  const saveNow = (edit: { data: Json }) => {
    // The failure is shown from `save.error`.
    lastSave.current = save.mutateAsync(edit).catch(() => undefined);
  };
  const saveSoon = useDebouncedCallback(saveNow, { delay: PAUSE_MS, flushOnUnmount: true });
  const isOpen = mayDecide(review);
  const isUnsaved = isOpen && edited !== undefined && !(save.isSuccess && save.variables === edited);

  const isDeciding = useRef(false);
  useLeaveWarning({
    message: 'Your latest edits have not reached the server, and will be lost.',
    // Within the app a save goes on after the screen has closed, so only one that is failing needs a question.
    loses: (to) => isUnsaved && !isDeciding.current && (to === undefined || save.failureCount > 0),
  });
  useWindowEvent('beforeunload', () => saveSoon.flush());

  function setData(data: Json): void {
    const next = { data };
    setEdited(next);
    saveSoon(next);
  }

  const data = isOpen ? (edited ?? { data: review.draft ?? review.data }).data : review.data;
  return {
    data,
    setData,
    isUnsaved,
    isChanged: !sameJson(data, review.data),
    wasEdited: edited !== undefined,
    error: isUnsaved ? save.error : null,
    /** Before a decision, which makes a draft needless. */
    async hold() {
      isDeciding.current = true;
      saveSoon.cancel();
      await lastSave.current;
    },
    resume() {
      isDeciding.current = false;
      if (edited) saveSoon(edited);
    },
  };
}
