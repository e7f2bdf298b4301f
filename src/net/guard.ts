import { lookup } from 'node:dns/promises';
import { isIP, isIPv6 } from 'node:net';
import { SheafError } from '../core/errors.js';
import { networkFault } from './faults.js';

export type Resolver = (host: string) => Promise<string[]>;

const systemResolver: Resolver = async (host) =>
  (await lookup(host, { all: true })).map(({ address }) => address);

/** One spelling for each host: lower case, IPv6 compressed and in brackets, no final dot. */
function canonical(host: string): string {
  const address = `http://${isIPv6(host) ? `[${host}]` : host}`;
  return (URL.canParse(address) ? new URL(address).hostname : host).replace(/\.$/, '');
}

function allowance(entry: string): string {
  const [, host = entry, port] = /^([^:]+|\[.+\]):(\d+)$/.exec(entry) ?? [];
  if (/[/*@]/.test(entry)) {
    const message = `SHEAF_ALLOW_HOSTS lists "${entry}". Give each as host or host:port, with no scheme, path or wildcard.`;
    throw new SheafError('invalid_setting', message);
  }
  return port ? `${canonical(host)}:${Number(port)}` : canonical(host);
}

export async function isPublic(address: string): Promise<boolean> {
  const { default: ipaddr } = await import('ipaddr.js');
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  // "Unicast" is whatever has no special use. In IPv6 that includes space that was never given out.
  const assigned = parsed.kind() === 'ipv4' || parsed.match(ipaddr.parseCIDR('2000::/3'));
  return assigned && parsed.range() === 'unicast';
}

/** Decides where a socket may go. The caller connects to the addresses given, and never looks the name up again. */
export class Guard {
  private readonly allowed: ReadonlySet<string>;

  constructor(
    allowHosts: string[],
    private readonly resolver: Resolver = systemResolver,
  ) {
    this.allowed = new Set(allowHosts.map(allowance));
  }

  async addressesFor(host: string, port: number): Promise<string[]> {
    const name = canonical(host);
    const addresses = await this.lookUp(name.replace(/^\[|\]$/g, ''));
    if (this.allowed.has(name) || this.allowed.has(`${name}:${port}`)) return addresses;
    for (const address of addresses) {
      if (await isPublic(address)) continue;
      const fix = `To let workflows reach it, add ${name}:${port} to SHEAF_ALLOW_HOSTS.`;
      throw new SheafError('address_not_allowed', `${name} is a private or loopback address. ${fix}`);
    }
    return addresses;
  }

  private async lookUp(host: string): Promise<string[]> {
    if (isIP(host)) return [host];
    try {
      const addresses = await this.resolver(host);
      if (addresses.length > 0) return addresses;
    } catch (error) {
      throw networkFault(host, error);
    }
    throw networkFault(host, { code: 'ENOTFOUND' });
  }
}
