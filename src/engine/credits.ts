/** Credits meter use, and nothing is billed. Work that is not listed here costs none. */
export const CREDITS = {
  /** For each page that OCR reads. A reading that was kept from before costs nothing again. */
  ocrPage: 1,
  /** For each page sent to a language model, and at least one for each call. */
  modelPage: 5,
} as const;
