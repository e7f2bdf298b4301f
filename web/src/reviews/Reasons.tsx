import { Code, Stack, Text, Title } from '@mantine/core';
import type { ReviewReason, ReviewRecord } from '../../../src/api/reviews.js';
import type { WorkflowFile } from '../../../src/definition/file.js';
import { useApi } from '../api/queries.js';
import { Differences } from '../run/Differences.js';
import { placeNodes } from '../run/steps.js';
import { plural } from '../ui/format.js';
import { bareRuleOf, isAboutReading, pathLabel } from './model/summary.js';
import classes from './Review.module.css';
import { useDesk } from './use-desk.js';

const MOST_NAMED = 6;

/** Reasons that a field shows beside itself are only summed up here. */
export function Reasons() {
  const { review, form } = useDesk();
  const { reasons, instructions, approvers, editable } = review;
  const besideFields = new Set(form.slots.flatMap(({ doubts }) => doubts));
  const unsure = [...new Set(reasons.filter(isAboutReading).map(({ path }) => pathLabel(path ?? '')))];
  const mismatches = reasons.filter(({ kind }) => kind === 'reconcileMismatch');
  const stated = reasons.filter(
    (reason) => !mismatches.includes(reason) && !(isAboutReading(reason) && besideFields.has(reason.message)),
  );
  const more = unsure.length - MOST_NAMED;
  const showsRules = review.status === 'pending' && review.refusal === null;

  return (
    <Stack component="section" aria-label="Why it needs review" gap={8} className={classes.part}>
      <Title order={2} className={classes.heading}>
        Why it needs review
      </Title>
      {instructions && (
        <Text size="sm" className={classes.instructions}>
          {instructions}
        </Text>
      )}
      {unsure.length > 0 && (
        <Text size="sm">
          {plural(unsure.length, 'field')} could not be confirmed: {unsure.slice(0, MOST_NAMED).join('; ')}
          {more > 0 && `; and ${more} more`}.
        </Text>
      )}
      {[...stated.entries()].map(([index, reason]) => (
        <Text key={index} size="sm">
          <Stated reason={reason} />
        </Text>
      ))}
      {[...new Set(mismatches.map(({ node }) => node))].map((node) => (
        <Mismatch key={node} review={review} reasons={mismatches.filter((reason) => reason.node === node)} />
      ))}
      {showsRules && (approvers || editable) && (
        <Text size="xs" c="dimmed">
          {approvers && `Only these may decide: ${approvers.join(', ')}. `}
          {editable &&
            (form.slots.some((slot) => slot.editable)
              ? 'Some fields are locked.'
              : 'Nothing may be changed.')}
        </Text>
      )}
    </Stack>
  );
}

function Stated({ reason }: { reason: ReviewReason }) {
  const { kind, path, message } = reason;
  const rule = bareRuleOf(reason);
  if (rule) {
    return (
      <>
        It meets the workflow's rule <Code>{rule}</Code>
      </>
    );
  }
  if (kind === 'condition') return <b>{message}</b>;
  const lead =
    kind === 'validationFailed'
      ? `A check failed${path ? ` on ${pathLabel(path)}` : ''}`
      : path && pathLabel(path);
  return (
    <>
      {lead && (
        <Text span inherit fw={600}>
          {lead}:{' '}
        </Text>
      )}
      {message}
    </>
  );
}

/** The step's config says what each side is. The table does without it until it has loaded. */
function Mismatch({ review, reasons }: { review: ReviewRecord; reasons: ReviewReason[] }) {
  const node = reasons[0]?.node ?? '';
  const workflow = useApi('getRunWorkflow', { params: { id: review.runId } }, { staleTime: Infinity }).data;
  const file = workflow?.file as WorkflowFile | undefined;
  const config = placeNodes(file?.nodes ?? {}).find(({ name }) => name === node)?.node.config;
  const differences = reasons.map(({ path, message, a = null, b = null, severity = 'block' }) => ({
    path: path ?? null,
    message,
    a,
    b,
    severity,
  }));
  return (
    <>
      <Text size="sm">The check "{pathLabel(node)}" found that the two sides do not agree.</Text>
      <div className={classes.differences}>
        <Differences differences={differences} config={config} />
      </div>
    </>
  );
}
