import { SheafError } from '../../../core/errors.js';
import { newId } from '../../../core/ids.js';
import type { StepContext } from '../../../engine/step-context.js';
import { addMember, type Member, removeMember } from '../../../matching/correlation.js';
import { checkedKey } from '../../../stores/checks.js';
import type { CorrelateConfig } from './config.js';

export type Context = StepContext<CorrelateConfig>;

/** This run as a member. */
export function arrivalOf(context: Context): Member {
  const { config, scope, run, services } = context;
  const key = checkedKey(config.key.renderIdentity(scope, 'key'));
  const role = config.role.renderIdentity(scope, 'role');
  if (!config.roles.includes(role)) {
    throw new SheafError(
      'unknown_role',
      `The role is "${role}", which is not one of: ${config.roles.join(', ')}.`,
    );
  }
  const memberId = config.id?.renderIdentity(scope, 'id').trim() ?? null;
  const sameFile = run.document && [run.document.sha256, context.pages, context.position];
  const leads = role === (config.lead ?? config.roles.at(-1));
  return {
    id: newId(),
    workspace_id: run.workspaceId,
    gathering: services.vault.digest(JSON.stringify([run.workspaceId, config.group || run.workflowId, key])),
    role,
    identity: services.vault.digest(JSON.stringify(memberId ?? sameFile ?? context.fingerprint(null))),
    run_id: run.id,
    document_id: run.document?.id ?? null,
    leads: Number(leads),
    sealed: Number(run.sealed),
    arrived_at: context.now,
    used_by: null,
    used_in: null,
    expires_at: null,
    details: {
      group: config.group || run.workflow,
      key,
      memberId,
      roles: config.roles,
      workflow: run.workflow,
      document: run.document,
      payload: context.input,
      keepDays: config.keepDays ?? null,
      signal: leads ? `correlate:${context.node}@${context.position}` : null,
    },
  };
}

const isSameMember = (a: Member, b: Member) => a.role === b.role && a.identity === b.identity;

/** A correction can overtake its original, which may be slower to read or held in a review. Run ids give their order. */
export function isOvertaken(arrival: Member, members: Member[]): boolean {
  return members.some((member) => isSameMember(member, arrival) && member.run_id > arrival.run_id);
}

/** Removes the members that the arrival replaces. A lead that is replaced is woken, and finds itself gone. */
export async function displace(context: Context, arrival: Member, members: Member[]): Promise<Member[]> {
  const replaced = members.filter((member) => isSameMember(member, arrival));
  for (const member of replaced) await removeMember(context.tx, member.id);
  await wakeLeads(context, replaced);
  return replaced;
}

export async function deposit(context: Context, arrival: Member, members: Member[]): Promise<boolean> {
  const [replaced] = await displace(context, arrival, members);
  // A correction of a member that is being kept for later leads is no new arrival: it keeps that one's term.
  const isKept = replaced !== undefined && (replaced.expires_at ?? 0) > context.now;
  const term = isKept
    ? { used_by: replaced.used_by, used_in: replaced.used_in, expires_at: replaced.expires_at }
    : {};
  await addMember(context.tx, context.services.codec, { ...arrival, ...term });
  await wakeLeads(context, members);
  return replaced !== undefined;
}

async function wakeLeads({ runs }: Context, members: Member[]): Promise<void> {
  for (const { run_id: runId, details } of members) {
    if (details.signal) await runs.signal({ runId, name: details.signal, payload: null });
  }
}
