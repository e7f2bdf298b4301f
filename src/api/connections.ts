import { z } from 'zod';
import { isObject, type Json, type JsonObject } from '../core/json.js';
import { jsonObject, time } from './common.js';

/** What a form, and the rules for keeping secrets, need to know about one setting. */
export type SettingMeta = {
  title: string;
  description: string;
  /** Sealed at rest, and never given back. */
  secret?: true;
  /** Decides who receives the secrets. When it changes, they must be entered again. */
  destination?: true;
  /** The setting applies only while each of these others has one of the values listed. */
  shownWhen?: Record<string, Json[]>;
  /** It must be filled in whenever it applies. */
  requiredWhenShown?: true;
};

type Traits = Omit<SettingMeta, 'title' | 'description'>;

const SECRET = { secret: true } as const;
const DESTINATION = { destination: true } as const;
const withAuth = (auth: string): Traits => ({ shownWhen: { auth: [auth] }, requiredWhenShown: true });

function setting<T extends z.ZodType>(schema: T, title: string, description: string, traits: Traits = {}): T {
  return schema.meta({ title, description, ...traits });
}

function isWebAddress(text: string): boolean {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return false;
  const { username, password } = new URL(text);
  return username === '' && password === '';
}

/** A bare host means HTTPS. */
export function withScheme(address: string): string {
  return address.includes('://') ? address : `https://${address}`;
}

const NOT_AN_ADDRESS = 'must be an address such as https://api.example.com, with no password in it';
const text = z.string().trim().min(1);
const password = z.string().min(1);
const headerText = text.regex(/^[ -~]*$/, 'must be one line of plain ASCII');
const url = text.refine(isWebAddress, NOT_AN_ADDRESS);
const host = text.regex(/^([\w.-]+|[\da-f]*:[\da-f]*:[\da-f:.]*)$/i, 'must be a host name, with no port');
const port = z.int().min(1).max(65_535);
const security = z.enum(['tls', 'starttls', 'none']);

export function settingMeta(schema: z.core.$ZodType): SettingMeta {
  return z.globalRegistry.get(schema) as SettingMeta;
}

export function settingApplies({ shownWhen = {} }: SettingMeta, settings: JsonObject): boolean {
  return Object.entries(shownWhen).every(([other, values]) => values.includes(settings[other] ?? null));
}

function settingsOf<Shape extends z.ZodRawShape>(title: string, description: string, shape: Shape) {
  const requireShown = (settings: unknown, context: z.RefinementCtx) => {
    if (!isObject(settings)) return;
    for (const [name, field] of Object.entries(shape)) {
      const meta = settingMeta(field);
      if (meta.requiredWhenShown && settingApplies(meta, settings) && settings[name] === undefined) {
        context.addIssue({ code: 'custom', path: [name], message: 'is required' });
      }
    }
  };
  return z.strictObject(shape).superRefine(requireShown).meta({ title, description });
}

const http = settingsOf('HTTP', 'Credentials for an API, used by HTTP and Validation nodes.', {
  baseUrl: setting(
    text.refine((address) => isWebAddress(withScheme(address)), NOT_AN_ADDRESS),
    'Base URL',
    'The credentials are sent only to this address and below it. A bare host means HTTPS.',
    DESTINATION,
  ),
  auth: setting(z.enum(['bearer', 'basic', 'header']).default('bearer'), 'Sign-in', 'How they are sent.'),
  token: setting(headerText.optional(), 'Token', 'Sent as "Authorization: Bearer".', {
    ...SECRET,
    ...withAuth('bearer'),
  }),
  username: setting(text.optional(), 'User name', 'For basic authentication.', withAuth('basic')),
  password: setting(password.optional(), 'Password', 'Some APIs want none.', {
    ...SECRET,
    shownWhen: { auth: ['basic'] },
  }),
  headerName: setting(
    text.regex(/^[\w-]+$/, 'must be a header name such as X-Api-Key').optional(),
    'Header name',
    'Such as X-Api-Key.',
    withAuth('header'),
  ),
  headerValue: setting(headerText.optional(), 'Header value', 'The key itself.', {
    ...SECRET,
    ...withAuth('header'),
  }),
});

const smtp = settingsOf('SMTP', 'A server that sends mail.', {
  host: setting(host, 'Host', 'Such as smtp.example.com.', DESTINATION),
  port: setting(port.default(587), 'Port', 'Usually 587 with STARTTLS, or 465 with TLS.', DESTINATION),
  security: setting(security.default('starttls'), 'Encryption', 'STARTTLS must succeed.', DESTINATION),
  username: setting(text.optional(), 'User name', 'Leave it empty if the server needs no sign-in.'),
  password: setting(password.optional(), 'Password', 'Often an app password.', SECRET),
  from: setting(
    text.regex(/^([^\r\n<>]*<[^\s<>@]+@[^\s<>@]+>|[^\s<>@]+@[^\s<>@]+)$/, 'must be one e-mail address'),
    'From',
    'The sender, as ap@example.com or Accounts <ap@example.com>.',
  ),
});

const imap = settingsOf('IMAP', 'A mailbox that an Email trigger reads.', {
  host: setting(host, 'Host', 'Such as imap.example.com.', DESTINATION),
  port: setting(port.default(993), 'Port', 'Usually 993 with TLS, or 143 with STARTTLS.', DESTINATION),
  security: setting(security.default('tls'), 'Encryption', 'STARTTLS must succeed.', DESTINATION),
  username: setting(text, 'User name', "For a shared mailbox, that mailbox's address."),
  auth: setting(z.enum(['password', 'oauth']).default('password'), 'Sign-in', 'Microsoft 365 needs OAuth.'),
  password: setting(password.optional(), 'Password', 'Often an app password.', {
    ...SECRET,
    ...withAuth('password'),
  }),
  tokenUrl: setting(url.optional(), 'Token URL', 'Where client credentials are exchanged for a token.', {
    ...DESTINATION,
    ...withAuth('oauth'),
  }),
  clientId: setting(text.optional(), 'Client id', 'From the app registration.', withAuth('oauth')),
  clientSecret: setting(text.optional(), 'Client secret', 'From the app registration.', {
    ...SECRET,
    ...withAuth('oauth'),
  }),
  scope: setting(text.optional(), 'Scope', 'For Microsoft 365, https://outlook.office365.com/.default.', {
    shownWhen: { auth: ['oauth'] },
  }),
});

const model = settingsOf('Model', 'A language model, hosted or on your own machine.', {
  provider: setting(
    z.enum(['openai-compatible', 'anthropic', 'google']),
    'Provider',
    'OpenAI, Ollama and llama.cpp are all openai-compatible.',
    DESTINATION,
  ),
  baseUrl: setting(url.optional(), 'Base URL', "The provider's own, unless given.", DESTINATION),
  apiKey: setting(headerText.optional(), 'API key', 'A local server may need none.', SECRET),
  model: setting(text, 'Model', "The model's name at the provider."),
  images: setting(z.boolean().default(false), 'Takes images', 'Whether pages may be sent as pictures.'),
  default: setting(z.boolean().default(false), 'Default', 'Used by nodes that name no connection.'),
});

const override = (title: string) =>
  setting(url.optional(), title, "The service's own, unless given.", DESTINATION);

const quickbooks = settingsOf('QuickBooks Online', 'One company. Someone signs in to it once.', {
  clientId: setting(text, 'Client id', 'From your Intuit app.', DESTINATION),
  clientSecret: setting(text, 'Client secret', 'From your Intuit app.', SECRET),
  environment: setting(
    z.enum(['production', 'sandbox']).default('production'),
    'Environment',
    'Each has its own keys.',
    DESTINATION,
  ),
  baseUrl: override('Base URL'),
  authorizeUrl: override('Authorize URL'),
  tokenUrl: override('Token URL'),
});

const businessCentral = settingsOf('Business Central', 'One company, reached as a Microsoft Entra app.', {
  tenant: setting(text, 'Tenant', "The directory's id or domain.", DESTINATION),
  environment: setting(text.default('Production'), 'Environment', 'Its name, such as Production.'),
  company: setting(text, 'Company', 'Its name or id.'),
  clientId: setting(text, 'Client id', 'From the app registration.'),
  clientSecret: setting(text, 'Client secret', 'From the app registration.', SECRET),
  baseUrl: override('Base URL'),
  tokenUrl: override('Token URL'),
});

export const CONNECTION_SETTINGS = { http, smtp, imap, model, quickbooks, businessCentral };

export type ConnectionType = keyof typeof CONNECTION_SETTINGS;
export type ConnectionSettings<Type extends ConnectionType> = z.output<(typeof CONNECTION_SETTINGS)[Type]>;

export const CONNECTION_TYPES = Object.keys(CONNECTION_SETTINGS) as ConnectionType[];
export const connectionType = z.enum(CONNECTION_TYPES);
export const connectionName = z.string().trim().min(1).max(200);

export const connectionRecord = z.object({
  id: z.string(),
  name: z.string(),
  type: connectionType,
  status: z.enum(['ready', 'needs_sign_in', 'reconnect']),
  settings: jsonObject.meta({ description: 'Every setting that is no secret.' }),
  secrets: z.array(z.string()).meta({ description: 'The names of the secrets that are set.' }),
  createdAt: time,
  updatedAt: time,
});

export type ConnectionRecord = z.infer<typeof connectionRecord>;
export type ConnectionStatus = ConnectionRecord['status'];
