import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';

export function findProgram(name: string, moreFolders: string[] = []) {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), ...moreFolders];
  return folders.map((folder) => path.join(folder, name)).find((file) => fs.existsSync(file));
}

export async function freePort() {
  const probe = net.createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address() as net.AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
