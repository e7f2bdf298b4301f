import path from 'node:path';
import { SheafError } from '../core/errors.js';
import type { DatabaseLocation } from '../db/open.js';

const SHORTEST_SECRET = 32;

export interface Settings {
  dataDir: string;
  databaseUrl: string | undefined;
  secretKey: string | undefined;
  apiKey: string | undefined;
  webhookSecret: string | undefined;
  /** The base of every link that Sheaf sends out, with no slash at the end. */
  publicUrl: string | undefined;
  /** Hosts, or `host:port`, that workflows may call although they are private. */
  allowHosts: string[];
  /** The domain of the addresses on the built-in SMTP listener. */
  mailDomain: string | undefined;
  redisUrl: string | undefined;
  s3Url: string | undefined;
  /** How many processes read documents. One for each core, unless set. */
  documentWorkers: number | undefined;
}

export type Environment = Record<string, string | undefined>;

export function readSettings(dataDir: string, env: Environment = process.env): Settings {
  const text = (name: string) => env[name] || undefined;
  const settings = {
    dataDir: path.resolve(dataDir),
    databaseUrl: text('SHEAF_DATABASE_URL'),
    secretKey: text('SHEAF_SECRET_KEY'),
    apiKey: text('SHEAF_API_KEY'),
    webhookSecret: text('SHEAF_WEBHOOK_SECRET'),
    publicUrl: text('SHEAF_PUBLIC_URL')?.replace(/\/+$/, ''),
    allowHosts: text('SHEAF_ALLOW_HOSTS')?.match(/[^\s,]+/g) ?? [],
    mailDomain: text('SHEAF_MAIL_DOMAIN'),
    redisUrl: text('SHEAF_REDIS_URL'),
    s3Url: text('SHEAF_S3_URL'),
    documentWorkers: env.SHEAF_DOCUMENT_WORKERS ? Number(env.SHEAF_DOCUMENT_WORKERS) : undefined,
  };
  checkCluster(settings);
  check(settings);
  return settings;
}

function check(settings: Settings): void {
  if (settings.publicUrl && !(/^https?:\/\//.test(settings.publicUrl) && URL.canParse(settings.publicUrl))) {
    throw invalidSetting('SHEAF_PUBLIC_URL must be an address such as https://sheaf.example.com.');
  }
  if (settings.secretKey !== undefined && [...settings.secretKey].length < SHORTEST_SECRET) {
    throw invalidSetting(`SHEAF_SECRET_KEY must be at least ${SHORTEST_SECRET} characters long.`);
  }
  if (settings.databaseUrl && !/^postgres(ql)?:\/\//.test(settings.databaseUrl)) {
    throw invalidSetting('SHEAF_DATABASE_URL must start with postgres://. Leave it unset to use SQLite.');
  }
  if (settings.databaseUrl && !settings.secretKey) {
    throw invalidSetting(
      'Set SHEAF_SECRET_KEY along with SHEAF_DATABASE_URL: every process needs the same key.',
    );
  }
}

function checkCluster({ databaseUrl, redisUrl, s3Url, documentWorkers = 1 }: Settings): void {
  if (redisUrl && !(databaseUrl && /^rediss?:\/\//.test(redisUrl))) {
    throw invalidSetting(
      'SHEAF_REDIS_URL must start with redis:// or rediss://, and needs SHEAF_DATABASE_URL too.',
    );
  }
  if (s3Url && !(/^https?:\/\/[^/:]+:[^/]+@[^/]+\/[^/?]+/.test(s3Url) && URL.canParse(s3Url))) {
    throw invalidSetting(
      'SHEAF_S3_URL must look like https://KEY:SECRET@HOST/BUCKET, with any / in the secret written as %2F.',
    );
  }
  if (!Number.isInteger(documentWorkers) || documentWorkers < 1) {
    throw invalidSetting('SHEAF_DOCUMENT_WORKERS must be a whole number of at least 1.');
  }
}

export function invalidSetting(message: string): SheafError {
  return new SheafError('invalid_setting', message);
}

/** What is where in the data folder. */
export function dataPaths({ dataDir }: Pick<Settings, 'dataDir'>) {
  return {
    database: path.join(dataDir, 'sheaf.db'),
    secret: path.join(dataDir, 'secret.key'),
    blobs: path.join(dataDir, 'blobs'),
    blobCache: path.join(dataDir, 'blob-cache'),
    locks: path.join(dataDir, 'locks'),
  };
}

export function databaseLocation(settings: Settings): DatabaseLocation {
  return settings.databaseUrl ? { url: settings.databaseUrl } : { file: dataPaths(settings).database };
}
