import { Alert, Text } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ReviewChange } from '../../../src/api/reviews.js';
import type { Json } from '../../../src/core/json.js';
import { parsePath } from '../../../src/core/path.js';
import { useSession } from '../shell/session.js';
import { plural, sentence } from '../ui/format.js';
import { statusColor } from '../ui/StatusBadge.js';
import { Time } from '../ui/Time.js';
import { pathLabel } from './model/summary.js';
import { textOf } from './model/values.js';
import { useDesk } from './use-desk.js';

const LOOK = { radius: 0, py: 'sm', px: 'md' };

function changeText({ path, from, to }: ReviewChange): string {
  const shown = (value: Json) =>
    Array.isArray(value) ? plural(value.length, 'row') : textOf(value, parsePath(path)) || 'empty';
  return `${pathLabel(path)}: ${shown(from)} → ${shown(to)}`;
}

/** Says why this review cannot be decided here and now, if it cannot. */
export function Standing() {
  const { review, draft } = useDesk();
  const { status, refusal, decision, closedAt } = review;
  const me = useSession().user?.id;
  if (status === 'pending') {
    return (
      refusal && (
        <Alert {...LOOK} color="gray" icon={<IconLock size={18} />} title="You can only look">
          {refusal}
        </Alert>
      )
    );
  }
  const isMine = decision?.byId === me;
  const title = decision ? `${sentence(status)} by ${isMine ? 'you' : decision.by}` : sentence(status);
  return (
    <Alert {...LOOK} color={statusColor(status)} title={title}>
      <Text size="sm">
        <Time value={closedAt} absolute />. {status === 'timed_out' && 'Nobody decided in time.'}
        {status === 'cancelled' && 'Its run ended before anyone decided.'}
        {draft.wasEdited &&
          !isMine &&
          ' It closed while you were working on it. This shows the data as it was then passed on.'}
      </Text>
      {decision?.note && (
        <Text size="sm" mt={4} style={{ whiteSpace: 'pre-line' }}>
          Note: {decision.note}
        </Text>
      )}
      {decision?.changes.map((change) => (
        <Text key={change.path} size="xs" mt={4}>
          {changeText(change)}
        </Text>
      ))}
    </Alert>
  );
}
