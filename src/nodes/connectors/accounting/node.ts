import { openAsBlob } from 'node:fs';
import type { z } from 'zod';
import type { AccountingSystem, Books, Entity, Vocabulary } from '../../../connectors/books.js';
import { lookUp } from '../../../connectors/lookup.js';
import { openBooks } from '../../../connectors/open.js';
import { create, update, type Write, type Written } from '../../../connectors/operations.js';
import { messageOf } from '../../../core/errors.js';
import type { JsonObject } from '../../../core/json.js';
import { DEFAULT_PORT } from '../../../definition/file.js';
import { defineNode, type Result } from '../../../engine/node.js';
import type { OutsideContext } from '../../../engine/outside-context.js';
import { documentFile } from '../../data/http/attachment.js';
import { type Config, configFaults } from './config.js';
import { type Request, renderRequest } from './request.js';

interface Declaration {
  type: AccountingSystem;
  label: string;
  vocabulary: Vocabulary;
  config: z.ZodType<Config>;
}

function payloadOf(records: JsonObject[]) {
  return { found: records.length > 0, record: records[0] ?? null, records };
}

export function accountingNode({ type, label, vocabulary, config }: Declaration) {
  return defineNode<Config, Request>({
    type,
    kind: 'outside',
    category: 'action',
    label,
    description: `Looks up, creates or updates records in ${label}, and gives found, record and records. A create that is retried never posts twice.`,
    inDryRun: 'A look-up is made. A create or update is checked and shown, and gives no record.',
    config,
    ports: ({ unique }) => (unique?.length ? [DEFAULT_PORT, 'exists'] : [DEFAULT_PORT]),
    *check(config) {
      yield* configFaults(config);
      try {
        vocabulary.entity(config.entity);
      } catch (error) {
        yield { path: ['entity'], message: `is not valid: ${messageOf(error).replace(/\.$/, '')}` };
      }
    },
    prepare: (context) => renderRequest(vocabulary, context),
    shortcut({ stepKey, ...request }, { run }) {
      if (!run.dryRun || request.operation === 'lookup') return undefined;
      return { payload: payloadOf([]), metadata: { dryRun: true, request: request as JsonObject } };
    },
    async perform(request, context) {
      const { services, run, config, signal } = context;
      const books = await openBooks(type, {
        services,
        workspaceId: run.workspaceId,
        connectionId: config.connection,
        signal,
      });
      const entity = books.entity(request.entity);
      const { records, existed, attachment } = await carryOut(books, entity, request, context);
      const result: Result = { payload: payloadOf(records.map((record) => books.shown(entity, record))) };
      if (existed) return { ...result, port: 'exists', metadata: { created: false } };
      return {
        ...result,
        metadata: { created: request.operation === 'create', ...(attachment && { attachment }) },
      };
    },
  });
}

async function carryOut(
  books: Books,
  entity: Entity,
  request: Request,
  context: OutsideContext<Config>,
): Promise<Written> {
  const { operation, id, where = {}, unique, stepKey = '' } = request;
  if (operation === 'lookup') {
    if (id === undefined) return { records: await lookUp(books, entity, where) };
    const record = id && (await books.read(entity, id));
    return { records: record ? [record] : [] };
  }
  const write = writeOf(books, entity, request, context);
  if (operation === 'update') return update(write, id ?? '');
  const { services, config, run, idempotencyKey: requestKey } = context;
  return create({
    ...write,
    services,
    connectionId: config.connection,
    unique,
    runId: run.id,
    stepKey,
    requestKey,
  });
}

function writeOf(books: Books, entity: Entity, request: Request, context: OutsideContext<Config>): Write {
  const { config, isLastAttempt, signal } = context;
  const isOwed = entity.neutral === 'bill' || entity.neutral === 'vendorCredit';
  const file = async () => {
    const { path, ...named } = await documentFile(context);
    return { ...named, content: await openAsBlob(path) };
  };
  return {
    books,
    entity,
    data: request.data ?? {},
    expected: request.expect ?? {},
    post: config.post ?? (isOwed && request.operation === 'create'),
    file: config.attachDocument ? file : undefined,
    isLastAttempt,
    signal,
  };
}
