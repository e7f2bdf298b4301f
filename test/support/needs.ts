/**
 * Says that suites are left out for want of a program, and gives whether they can run. With
 * SHEAF_TEST_ALL set, as in CI, a missing program is an error.
 */
export function available(found: unknown, program: string, suites: string): boolean {
  if (found) return true;
  const message = `${program} is not installed, so ${suites} cannot run.`;
  if (process.env.SHEAF_TEST_ALL) throw new Error(message);
  process.stderr.write(`Left out: ${message}\n`);
  return false;
}
