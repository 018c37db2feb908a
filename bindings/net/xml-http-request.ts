import { HttpRequest } from '../../core/net/http-request.ts';
import { fromBytes } from '../../vm/strings.ts';
import type { ByteString, LuaFunction, LuaValue } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import { Callback } from '../tolua/callbacks.ts';
import { writeOne } from '../tolua/codec.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';

const RESPONSE_TYPES = ['STRING', 'ARRAY_BUFFER', 'BLOB', 'DOCUMENT', 'JSON'] as const;

/** It is collected like a table, so its handler counts as alive only while a response is awaited. */
class XmlHttpRequest extends HttpRequest {
  responseType: (typeof RESPONSE_TYPES)[number] = 'STRING';
  handler: LuaFunction | undefined = undefined;

  get text(): ByteString {
    return this.response ? fromBytes(this.response.body) : '';
  }
}

function updateHandlerRef(self: XmlHttpRequest, lua: Binder): void {
  lua.disown(self);
  if (!self.handler || !self.inFlight) return;
  const call = new Callback<[string], undefined>(self.handler, [t.string], undefined, lua).ownedBy(self);
  self.onDone = () => {
    call('');
    updateHandlerRef(self, lua);
  };
}

function setHandler(self: XmlHttpRequest, handler: LuaFunction | undefined, lua: Binder): void {
  self.handler = handler;
  updateHandlerRef(self, lua);
}

function responseOf(self: XmlHttpRequest, lua: Binder): LuaValue {
  const { response, responseType } = self;
  if (responseType === 'ARRAY_BUFFER') return response && writeOne(t.list(t.integer), [...response.body], lua);
  return responseType === 'JSON' && !response ? undefined : self.text;
}

const headersOf = ({ response }: XmlHttpRequest): [string, string][] => [...(response?.headers ?? [])];

export const requestClass = defineClass('cc.XMLHttpRequest', XmlHttpRequest, undefined, 'An HTTP request.')
  .constructs('new', 'A request that is not open yet.', [], (lua) => new XmlHttpRequest(lua.engine))
  .method(
    'open',
    'Sets the method and the address. As in Cocos, the request is asynchronous whatever the third argument.',
    [t.string, t.string, t.optional(t.boolean)],
    (self, method, url, _, lua) => {
      self.open(method, url);
      updateHandlerRef(self, lua);
    },
  )
  .method('setRequestHeader', 'Adds a header.', [t.string, t.byteString], (self, name, value) =>
    self.addHeader(name, value),
  )
  .method(
    'send',
    'Sends the request, with a body unless it is a GET or a HEAD.',
    [t.optional(t.bytes)],
    (self, body, lua) => {
      self.send(body);
      updateHandlerRef(self, lua);
    },
  )
  .external()
  .method('abort', 'Gives the request up; the handler is not called.', [], (self, lua) => {
    self.abort();
    updateHandlerRef(self, lua);
  })
  .external()
  .method(
    'registerScriptHandler',
    'Calls back once, when the request has succeeded or failed.',
    [t.callback([])],
    (self, { fn }, lua) => setHandler(self, fn, lua),
  )
  .method('unregisterScriptHandler', 'Ends that call.', [], (self, lua) => setHandler(self, undefined, lua))
  .query(
    'getResponseHeader',
    'One header, by its name in any case; nil when absent.',
    [t.string],
    t.optional(t.byteString),
    (self, name) => headersOf(self).find(([key]) => key === name.toLowerCase())?.[1],
  )
  .query('getAllResponseHeaders', 'A line for each header.', [], t.byteString, (self) =>
    headersOf(self)
      .map(([name, value]) => `${name}: ${value}\n`)
      .join(''),
  )
  .field('readyState', '0 when new or aborted, 1 when open, 4 when done.', t.integer, (self) => self.readyState)
  .field('status', 'The HTTP status; 0 when no response came.', t.integer, ({ response }) => response?.status ?? 0)
  .field('statusText', 'The status with its words, as "200 OK".', t.string, ({ response }) =>
    response ? `${response.status} ${response.statusText}`.trim() : '',
  )
  .field('responseText', 'The body, byte for byte.', t.byteString, (self) => self.text)
  .field('response', 'The body; a list of bytes for the type ARRAY_BUFFER.', t.raw, responseOf)
  .field(
    'responseType',
    'One of cc.XMLHTTPREQUEST_RESPONSE_*.',
    t.enumeration('response type', RESPONSE_TYPES),
    (self) => self.responseType,
    (self, type) => (self.responseType = type),
  )
  .field(
    'timeout',
    'Seconds until the request fails; 0 means 60.',
    t.number,
    (self) => self.timeout,
    (self, seconds) => (self.timeout = seconds),
  )
  .field(
    'withCredentials',
    'Whether a browser sends its cookies to another origin.',
    t.boolean,
    (self) => self.withCredentials,
    (self, sends) => (self.withCredentials = sends),
  )
  .inert('retain', 'A request lives while it is in flight or a script holds it.')
  .inert('release', 'A request is collected like a table.');

export const requestConstants = defineNamespace('cc', 'The engine.').constants(
  numbered(RESPONSE_TYPES.join(' '), 'XMLHTTPREQUEST_RESPONSE_'),
);
