import { textOf } from '../../documents/layout/spans.js';
import { Finding } from '../findings.js';
import type { PrintedNumber } from '../text/numbers.js';

export function numberFinding(number: PrintedNumber, doubt: string | undefined): Finding<number> {
  const ambiguity = `"${textOf(number)}" is ambiguous: its mark could part thousands or decimals. A locale would settle it.`;
  return new Finding(number.value, [number], number.isAmbiguous ? ambiguity : doubt);
}
