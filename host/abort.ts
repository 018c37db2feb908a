import { UserDefault } from '../core/assets/user-default.ts';
import type { Engine } from '../core/engine.ts';
import type { FatalError } from '../core/errors.ts';
import type { Reporter } from './lua/reporter.ts';

const ignore = (): void => undefined;

/**
 * Ends a game that cannot go on. Its scripts run to the end of the frame with a wrong result in hand, so what they save
 * from here on is dropped.
 */
export function abortGame(engine: Engine, reporter: Reporter, { message }: FatalError): void {
  const { saves } = engine.files;
  engine.service(UserDefault).flush();
  Object.assign(saves, { write: ignore, append: ignore, remove: ignore });
  if (saves.values) saves.values.set = ignore;
  reporter.abort(message);
  engine.end();
}
