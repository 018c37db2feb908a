import { messageOf } from '../../core/errors.ts';

/** Why an update was refused, so that a game can show its own message. */
export type RefusalCode =
  | 'network'
  | 'manifest'
  | 'signature'
  | 'content'
  | 'older'
  | 'expired'
  | 'engine'
  | 'rolled-back'
  | 'storage'
  | 'cancelled'
  | 'usage';

/** A refused or failed update. The running release is unchanged. */
export class UpdateRefusal extends Error {
  override readonly name = 'UpdateRefusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }
}

/** Network errors are thrown as refusals, so any other error of an update comes from its storage. */
export function asRefusal(error: unknown): UpdateRefusal {
  if (error instanceof UpdateRefusal) return error;
  const { name, code } = (error ?? {}) as { name?: unknown; code?: unknown };
  const full = name === 'QuotaExceededError' || code === 'ENOSPC' || code === 'EDQUOT';
  return new UpdateRefusal('storage', full ? 'the disk is full' : `storage failed: ${messageOf(error)}`, error);
}
