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
}

export type Environment = Record<string, string | undefined>;

export function readSettings(dataDir: string, env: Environment = process.env): Settings {
  const settings = {
    dataDir: path.resolve(dataDir),
    databaseUrl: env.SHEAF_DATABASE_URL || undefined,
    secretKey: env.SHEAF_SECRET_KEY || undefined,
    apiKey: env.SHEAF_API_KEY || undefined,
    webhookSecret: env.SHEAF_WEBHOOK_SECRET || undefined,
    publicUrl: env.SHEAF_PUBLIC_URL?.replace(/\/+$/, '') || undefined,
    allowHosts: (env.SHEAF_ALLOW_HOSTS ?? '').split(/[\s,]+/).filter(Boolean),
    mailDomain: env.SHEAF_MAIL_DOMAIN || undefined,
    redisUrl: env.SHEAF_REDIS_URL || undefined,
    s3Url: env.SHEAF_S3_URL || undefined,
  };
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

export function invalidSetting(message: string): SheafError {
  return new SheafError('invalid_setting', message);
}

/** What is where in the data folder. */
export function dataPaths({ dataDir }: Pick<Settings, 'dataDir'>) {
  return {
    database: path.join(dataDir, 'sheaf.db'),
    secret: path.join(dataDir, 'secret.key'),
    blobs: path.join(dataDir, 'blobs'),
    locks: path.join(dataDir, 'locks'),
  };
}

export function databaseLocation(settings: Settings): DatabaseLocation {
  return settings.databaseUrl ? { url: settings.databaseUrl } : { file: dataPaths(settings).database };
}
