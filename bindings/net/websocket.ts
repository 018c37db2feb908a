import { WebSocketClient, SOCKET_STATES } from '../../core/net/websocket-client.ts';
import { decodeText, encodeText, toBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const EVENTS = ['open', 'message', 'close', 'error'] as const;
type SocketEvent = (typeof EVENTS)[number];

const event = t.enumeration('WebSocket event', EVENTS);
const handler = t.callback([t.value, t.value]);

function create(lua: Binder, url: string, protocols: readonly string[] = []): WebSocketClient {
  return new WebSocketClient(lua.engine, url, protocols, (socket) => lua.disownAll(socket));
}

function register(self: WebSocketClient, given: Callback<[unknown, unknown], undefined>, on: SocketEvent): void {
  if (self.state === 'closed') return;
  const call = given.ownedBy(self, on);
  if (on === 'open') self.onOpen = () => call('', undefined);
  else if (on === 'message') self.onMessage = (data) => call(typeof data === 'string' ? data : [...data], undefined);
  else if (on === 'close') self.onClose = call;
  else self.onError = (reason) => call(reason, undefined);
}

/** As in Cocos, a zero byte makes a binary message. So does broken UTF-8, which a text message cannot carry. */
function send(self: WebSocketClient, data: ByteString, { engine }: Binder): void {
  const text = decodeText(data);
  const isText = !data.includes('\0') && (!text.includes('\ufffd') || encodeText(text) === data);
  if (!self.send(isText ? text : toBytes(data))) engine.warn(`a message was dropped: the WebSocket is ${self.state}`);
}

export const socketClass = defineClass(
  'cc.WebSocket',
  WebSocketClient,
  undefined,
  'A connection to a WebSocket server.',
)
  .constructs(
    'create',
    'Connects, offering these subprotocols. A certificate file is ignored: the system says whom to trust.',
    [t.string, t.optional(t.list(t.string)), t.optional(t.string)],
    (lua, url, protocols) => create(lua, url, protocols),
  )
  .external()
  .constructs('create', 'The same, with no subprotocol.', [t.string, t.string], (lua, url) => create(lua, url))
  .external()
  .constructs('createByAProtocol', 'Connects, offering one subprotocol.', [t.string, t.string], (lua, url, protocol) =>
    create(lua, url, [protocol]),
  )
  .external()
  .constructs('createByProtocolArray', 'Connects, offering these subprotocols.', [t.string, t.list(t.string)], create)
  .external()
  .method(
    'registerScriptHandler',
    'Calls back at one of cc.WEBSOCKET_OPEN, _MESSAGE, _CLOSE and _ERROR.',
    [handler, event],
    register,
  )
  .method('unregisterScriptHandler', 'Ends those calls.', [event], (self, on, lua) => lua.disown(self, on))
  .method('sendString', 'Sends text, or binary data if it has a zero byte or is not UTF-8.', [t.byteString], send)
  .external()
  .method('close', 'Closes the connection; the close handler follows.', [], (self) => self.close())
  .external()
  .getter('ReadyState', 'One of cc.WEBSOCKET_STATE_*.', t.enumeration('state', SOCKET_STATES), 'state')
  .field('url', 'The address that it was given.', t.string, (self) => self.url)
  .field('protocol', 'The subprotocol that the server chose.', t.string, (self) => self.protocol);

export const socketConstants = defineNamespace('cc', 'The engine.')
  .constants(numbered(EVENTS.join(' ').toUpperCase(), 'WEBSOCKET_'))
  .constants(numbered(SOCKET_STATES.join(' ').toUpperCase(), 'WEBSOCKET_STATE_'));
