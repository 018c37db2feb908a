import { messageOf } from '../../core/errors.ts';

/** Why an update was not taken, for a game to choose its own words by. */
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

/** An update that was not taken. The running release is as it was. */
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

/** The network's faults are refusals from the start, so whatever else an update throws came from its storage. */
export function asRefusal(error: unknown): UpdateRefusal {
  if (error instanceof UpdateRefusal) return error;
  const { name, code } = (error ?? {}) as { name?: unknown; code?: unknown };
  const full = name === 'QuotaExceededError' || code === 'ENOSPC' || code === 'EDQUOT';
  return new UpdateRefusal('storage', full ? 'the disk is full' : `storage failed: ${messageOf(error)}`, error);
}
