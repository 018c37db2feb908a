import type { Declaration } from '../tolua/declare.ts';
import { cjsonLibrary, jsonLibrary } from './json.ts';
import { socketClass, socketConstants } from './websocket.ts';
import { requestClass, requestConstants } from './xml-http-request.ts';

export const netBindings: Declaration[] = [
  socketClass,
  socketConstants,
  requestClass,
  requestConstants,
  jsonLibrary,
  cjsonLibrary,
];
