import { deviceClass, dispatcherClass, dispatcherOwners } from './dispatcher.ts';
import { eventClasses } from './events.ts';
import { listenerClasses } from './listeners.ts';
import { scriptHandlerClass } from './script-handlers.ts';

export const eventBindings = [
  ...eventClasses,
  ...listenerClasses,
  dispatcherClass,
  ...dispatcherOwners,
  deviceClass,
  scriptHandlerClass,
];
