import type { z } from 'zod';
import type { Path } from '../core/json.js';
import type { NodeFile } from './file.js';
import type { Resource } from './resources.js';

/** What validation, the editor and the reference need to know about a node type. The engine adds how it runs. */
export interface NodeDescriptor<Config = unknown> {
  type: string;
  category: 'trigger' | 'action' | 'output';
  label: string;
  /** One or two sentences on what it does and what it gives. */
  description: string;
  /** What it does in a dry run, if that is anything but its usual work. */
  inDryRun?: string;
  preview?: boolean;
  config: z.ZodType<Config>;
  /** Its ports besides `error`. Without this it has the default port alone. */
  ports?(config: Config): string[];
  hasBody?: boolean;
  /** Rules that span fields, or that depend on the rest of the workflow. */
  check?(config: Config, surroundings: Surroundings): Iterable<ConfigFault>;
}

/** `message` continues a sentence that begins with the field's name. */
export interface ConfigFault {
  path: Path;
  message: string;
}

export interface Surroundings {
  store(reference: string): Resource | undefined;
  node(name: string): NodeFile | undefined;
  catalogue: Catalogue;
  inLoop: boolean;
}

export type Catalogue = ReadonlyMap<string, NodeDescriptor>;
