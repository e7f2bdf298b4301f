import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { WrappedPdfiumModule } from '@embedpdf/pdfium';

interface Heap {
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
}

/** Functions whose arguments are all numbers, and so need no conversion. */
type Frequent =
  | `FPDF${'Page' | 'FormObj'}_${'CountObjects' | 'GetObject'}`
  | `FPDFPageObj_Get${'Type' | 'Matrix' | 'Bounds'}`
  | `FPDFPath_${'CountSegments' | 'GetDrawMode' | 'GetPathSegment'}`
  | `FPDFPathSegment_Get${'Type' | 'Point'}`
  | `FPDFText_Get${'Unicode' | 'TextObject' | 'CharOrigin' | 'LooseCharBox' | 'FontSize' | 'Matrix' | 'FontInfo'}`
  | `FPDFTextObj_Get${'Font' | 'TextRenderMode'}`;

const SCRATCH_BYTES = 256;

/** PDFium's C API and the memory that it works in. Nothing outside this folder sees a pointer. */
export class Pdfium {
  readonly api: WrappedPdfiumModule;
  /** The calls that are made for each glyph or path, without the package's wrappers, which took a third of a page's time. */
  readonly direct: Pick<WrappedPdfiumModule, Frequent>;
  /** Room for the values that a call gives back through pointers. The next call overwrites them. */
  readonly scratch: number;
  /** Its views are replaced whenever the memory grows, so none of them may be kept. */
  readonly heap: Heap;

  constructor(api: WrappedPdfiumModule) {
    this.api = api;
    this.direct = api.pdfium.wasmExports as unknown as typeof this.direct;
    this.heap = api.pdfium as unknown as Heap;
    this.scratch = this.#allocate(SCRATCH_BYTES);
  }

  #allocate(size: number): number {
    const pointer = this.api.pdfium.wasmExports.malloc(Math.max(size, 1));
    if (pointer === 0) throw new RangeError(`PDFium has no room for ${size} bytes.`);
    return pointer;
  }

  /** Lends `fill` a buffer, and copies out what it wrote there. */
  bytesFrom(size: number, fill: (pointer: number) => unknown): Uint8Array {
    const pointer = this.#allocate(size);
    try {
      fill(pointer);
      return this.heap.HEAPU8.slice(pointer, pointer + size);
    } finally {
      this.api.pdfium.wasmExports.free(pointer);
    }
  }

  /** Lends `use` a copy of the bytes in PDFium's memory. */
  withBytes<T>(bytes: Uint8Array, use: (pointer: number) => T): T {
    const pointer = this.#allocate(bytes.length);
    try {
      this.heap.HEAPU8.set(bytes, pointer);
      return use(pointer);
    } finally {
      this.api.pdfium.wasmExports.free(pointer);
    }
  }

  int(index: number): number {
    return this.heap.HEAP32[this.scratch / 4 + index] ?? 0;
  }

  float(index: number): number {
    return this.heap.HEAPF32[this.scratch / 4 + index] ?? 0;
  }

  double(index: number): number {
    return this.heap.HEAPF64[this.scratch / 8 + index] ?? 0;
  }
}

async function start(): Promise<Pdfium> {
  const { init } = await import('@embedpdf/pdfium');
  // Without the binary in hand, the package would fetch it from a CDN.
  const wasmBinary = await readFile(createRequire(import.meta.url).resolve('@embedpdf/pdfium/pdfium.wasm'));
  const api = await init({ wasmBinary });
  api.PDFiumExt_Init();
  return new Pdfium(api);
}

let started: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  started ??= start();
  return started;
}
