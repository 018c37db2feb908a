import { deviceClass, dispatcherClass } from './dispatcher.ts';
import { eventClasses } from './events.ts';
import { layerInput } from './layer-input.ts';
import { listenerClasses } from './listeners.ts';

export const eventBindings = [...eventClasses, ...listenerClasses, dispatcherClass, deviceClass, layerInput];
