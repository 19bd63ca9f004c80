/** In the order of `sil_error_code`. */
export const errorCodes = ["invalid", "too-large", "memory", "not-found", "system"] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** What every call throws. Its message names the cause. */
export class SillageError extends Error {
  override readonly name = "SillageError";

  constructor(readonly code: ErrorCode, message: string) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
