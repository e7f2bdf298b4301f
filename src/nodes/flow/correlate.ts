import type { JsonObject } from '../../core/json.js';
import { checkedJson } from '../../core/payload.js';
import { DEFAULT_PORT } from '../../definition/file.js';
import { defineNode, type Outcome, type Result } from '../../engine/node.js';
import {
  addMember,
  gather,
  lockGathering,
  type Member,
  membersOf,
  removeMember,
  type User,
  useUp,
} from '../../matching/correlation.js';
import { writeOnce } from '../../stores/receipts.js';
import { arrivalOf, type Context, deposit, displace, isOvertaken } from './correlate/arrival.js';
import { correlateConfig, correlateFaults } from './correlate/config.js';
import { secondsFrom } from './timeouts.js';

type LeadState = { id: string; gathering: string; until: number | null };

export const correlateNode = defineNode({
  type: 'correlate',
  kind: 'local',
  category: 'action',
  label: 'Correlate',
  description:
    'Gathers documents that arrive as separate runs. A run in the lead role waits until every role is there, then goes on with {role: payload}, and their documents in the metadata. A run in another role leaves its payload and ends its path.',
  inDryRun: 'Leaves nothing and uses nothing up. A lead goes straight on with what has arrived.',
  config: correlateConfig,
  ports: () => [DEFAULT_PORT, 'timeout'],
  check: correlateFaults,
  async run(context) {
    const { tx, run, config } = context;
    const arrival = arrivalOf(context);
    const members = await lockedMembers(context, arrival.gathering);
    const facts = { key: arrival.details.key, role: arrival.role };
    if (isOvertaken(arrival, members)) return replaced(context);
    if (!arrival.leads) {
      if (run.dryRun) return { payload: context.input, port: null, metadata: { ...facts, dryRun: true } };
      const receipt = {
        chainId: run.chainId,
        fingerprint: context.fingerprint([arrival.gathering, context.input]),
      };
      const made = await writeOnce(tx, receipt, () => deposit(context, arrival, members));
      return { payload: context.input, port: null, metadata: { ...facts, replaced: made?.result ?? false } };
    }
    if (run.dryRun) return gathered(context, arrival, members).result;
    // Judged before anything is written, since a condition can fail the step.
    const view = gathered(context, arrival, members);
    await displace(context, arrival, members);
    if (view.complete) return goOn(context, view);
    await addMember(tx, context.services.codec, arrival);
    return waitOn(arrival, view.result, secondsFrom(context.now, config.timeoutSeconds) ?? null);
  },
  async resume(context, { signals, state }) {
    const { id, gathering, until } = state as LeadState;
    const members = await lockedMembers(context, gathering);
    const own = members.find((member) => member.id === id);
    if (!own) return replaced(context);
    await removeMember(context.tx, id);
    const view = gathered(context, own, members);
    if (view.complete) return goOn(context, view);
    if (!signals) return { ...view.result, port: 'timeout' };
    await addMember(context.tx, context.services.codec, own);
    return waitOn(own, view.result, until);
  },
  abandon: ({ tx }, state) => removeMember(tx, (state as LeadState).id),
});

function replaced({ input }: Context): Result {
  return { payload: input, port: null, metadata: { replacedByLaterRun: true } };
}

const userOf = (context: Context): User => ({
  chainId: context.run.chainId,
  step: context.fingerprint(null),
});

async function lockedMembers(context: Context, gathering: string): Promise<Member[]> {
  const { tx, services, now } = context;
  await lockGathering(tx, gathering);
  return membersOf(tx, services.codec, gathering, now, userOf(context));
}

function gathered(context: Context, lead: Member, all: Member[]) {
  const { roles, many, until } = context.config;
  const deposits = all.filter(
    (member) => !member.leads && member.role !== lead.role && roles.includes(member.role),
  );
  if (deposits.some((member) => member.sealed)) context.seal();
  const members = [...deposits, lead];
  const payload = gather(members, roles, many, ({ details }) => details.payload);
  checkedJson(payload, 'What has gathered');
  const missing = roles.filter((role) => !members.some((member) => member.role === role));
  const metadata: JsonObject = {
    key: lead.details.key,
    role: lead.role,
    missing,
    documents: gather(members, roles, many, ({ details }) => details.document),
    runs: gather(members, roles, many, (member) => member.run_id),
  };
  const complete = missing.length === 0 && (until?.holds(context.scopeWith(payload)) ?? true);
  return { deposits, complete, result: { payload, metadata } };
}

async function goOn(context: Context, { deposits, result }: ReturnType<typeof gathered>): Promise<Result> {
  const { tx, config, now } = context;
  await useUp(tx, deposits, { ...userOf(context), keepDays: config.keepDays, now });
  return result;
}

function waitOn({ id, gathering, details }: Member, { metadata }: Result, until: number | null): Outcome {
  const state: LeadState = { id, gathering, until };
  return {
    wait: { until: until ?? undefined, signals: [String(details.signal)], yieldsPlace: true, state },
    metadata,
  };
}
