export type Resolver = (host: string) => Promise<string[]>;

export class Network {
  constructor(readonly options: { allowHosts: string[]; resolver?: Resolver | undefined }) {}

  async close(): Promise<void> {}
}
