export class Scripts {
  async close(): Promise<void> {}
}
