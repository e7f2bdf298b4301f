import { z } from 'zod';
import { SheafError } from '../../core/errors.js';
import { documentId } from '../../definition/fields.js';
import { CREDITS } from '../../engine/credits.js';
import { defineNode, type Result } from '../../engine/node.js';
import type { OutsideContext } from '../../engine/outside-context.js';
import type { Verdict } from '../../extraction/pages/classes.js';
import { portName, repeatedNames } from '../flow/port-names.js';
import { conditionFaults, conditionFields } from './page-fields.js';
import { openDocument, prepareReading, readingFields } from './reading.js';

const OTHER = 'other';

const pageClass = z.strictObject({
  name: portName,
  rules: z.array(conditionFields).optional().meta({
    title: 'Rules',
    description: 'A page is of this class if it meets every condition of any one rule.',
  }),
  samples: z
    .array(documentId({ title: 'Sample', description: 'A document of this workspace.' }))
    .optional()
    .meta({
      title: 'Samples',
      description: 'Documents of this class. Pages that are like theirs belong to it.',
    }),
});

export const classifyNode = defineNode({
  type: 'classify',
  kind: 'outside',
  heavy: true,
  category: 'action',
  label: 'Classify',
  description:
    'Sends each page to the port of its class, or else to other. A port gives {class, pages, segments}. metadata.classify.unrouted lists the pages whose port has no edge.',
  config: z.strictObject({
    classes: z.array(pageClass).min(1).meta({
      title: 'Classes',
      description: 'Their rules are tried in order, before any sample.',
    }),
    threshold: z.number().min(0).max(1).default(0.5).meta({
      title: 'Threshold',
      description: 'How like a sample a page must be, from 0 to 1.',
    }),
    ...readingFields.shape,
  }),
  ports: ({ classes }) => [...classes.map(({ name }) => name), OTHER],
  *check({ classes }) {
    yield* repeatedNames('classes', classes);
    for (const [at, { rules = [], samples = [] }] of classes.entries()) {
      if (rules.length + samples.length === 0)
        yield { path: ['classes', at, 'rules'], message: 'needs a rule, unless the class has a sample' };
      for (const [index, rule] of rules.entries())
        yield* conditionFaults(rule, ['classes', at, 'rules', index]);
    }
  },
  prepare: (context) => prepareReading(context),
  async perform(request, context) {
    const { classes, credits } = await readClasses(context);
    const document = await openDocument(request, context);
    const verdicts = await document.work('classify', classes, context.config.threshold);
    return ({ connectedPorts }) => {
      const { metadata, ...result } = route(verdicts, connectedPorts);
      return {
        ...result,
        metadata: { ...metadata, reading: document.variant },
        credits: credits + document.credits,
      };
    };
  },
});

/** A sample is read once, like any document, and its reading is kept. */
async function readClasses({
  config,
  services,
  run,
}: OutsideContext<{ classes: z.infer<typeof pageClass>[] }>) {
  const classes = [];
  let credits = 0;
  for (const { name, rules = [], samples: ids = [] } of config.classes) {
    const samples = [];
    for (const id of ids) {
      const { path, newOcrPages } = await services.documents
        .get(services.db.read, run.workspaceId, id)
        .then((sample) => services.readings.of(sample))
        .catch((error) => blameSample(error, name));
      samples.push({ path, pages: undefined });
      credits += newOcrPages * CREDITS.ocrPage;
    }
    classes.push({ name, rules, samples });
  }
  return { classes, credits };
}

function blameSample(error: unknown, name: string): never {
  if (!(error instanceof SheafError) || error.transient) throw error;
  throw new SheafError(error.code, `A sample of the class "${name}" cannot be used. ${error.message}`);
}

function segmentsOf(verdicts: Verdict[]) {
  const segments: { class: string; pages: number[] }[] = [];
  for (const verdict of verdicts) {
    const name = verdict.class ?? OTHER;
    if (segments.at(-1)?.class !== name) segments.push({ class: name, pages: [] });
    segments.at(-1)?.pages.push(verdict.page);
  }
  return segments;
}

function route(verdicts: Verdict[], connected: ReadonlySet<string>): Result {
  const segments = segmentsOf(verdicts);
  const parcels = [...new Set(segments.map((segment) => segment.class))].map((name) => {
    const own = segments.filter((segment) => segment.class === name).map(({ pages }) => pages);
    return { class: name, pages: own.flat(), segments: own };
  });
  const unrouted = parcels
    .filter((parcel) => !connected.has(parcel.class))
    .map((parcel) => ({ port: parcel.class, pages: parcel.pages }));
  return {
    payload: { segments },
    metadata: {
      segments,
      unrouted,
      pages: verdicts.map((each) => ({ ...each, class: each.class ?? OTHER })),
    },
    branches: Object.fromEntries(
      parcels.map((payload) => [payload.class, { payload, pages: payload.pages }]),
    ),
  };
}
