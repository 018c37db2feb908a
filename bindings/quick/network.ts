import type { Engine } from '../../core/engine.ts';
import { Network } from '../../core/net/network.ts';
import { CurlRequest, REQUEST_STATES } from '../../core/quick/curl-request.ts';
import { ArgumentError } from '../../vm/errors.ts';
import { fromBytes } from '../../vm/strings.ts';
import type { ByteString } from '../../vm/vm.ts';
import type { Binder } from '../tolua/binder.ts';
import type { Callback } from '../tolua/callbacks.ts';
import { defineClass, defineNamespace, numbered } from '../tolua/declare.ts';
import * as t from '../tolua/types.ts';
import { readFile } from './files.ts';

const METHODS = ['GET', 'POST', 'PUT', 'DELETE'];
const NOTHING = new Uint8Array(0);

type Listener = Callback<[unknown], undefined>;

/** It is collected like a table, so its listener counts as alive only while a response is awaited. */
class ScriptRequest extends CurlRequest {
  constructor(
    engine: Engine,
    readonly listener: Listener,
    url: string,
    method: string,
  ) {
    super(engine, url, method);
  }
}

const create = ({ engine }: Binder, listener: Listener, url: string, method: string): ScriptRequest =>
  new ScriptRequest(engine, listener, url, method);

function start(request: ScriptRequest, lua: Binder): boolean {
  if (request.state !== 'Idle') return false;
  const call = request.listener.ownedBy(request);
  request.start((name) => {
    const { received, total } = request.http.progress;
    call(name === 'progress' ? { name, request, total, dltotal: received } : { name, request });
    if (name !== 'progress') lua.disown(request);
  });
  return true;
}

/** curl sends nothing for a line without a value. */
function addHeader({ http }: ScriptRequest, line: ByteString): void {
  const [name, ...rest] = line.split(':');
  const value = rest.join(':').trim();
  if (value) http.addHeader(name.trim(), value);
}

function addFile({ form }: ScriptRequest, field: string, name: string, type: string, lua: Binder): void {
  const bytes = readFile(lua, name);
  if (!bytes) throw new ArgumentError(2, `there is no file "${name}"`);
  form.append(field, new Blob([bytes as Uint8Array<ArrayBuffer>], { type }), name.replace(/^.*[\\/]/, ''));
}

function headerText({ response }: ScriptRequest): ByteString {
  if (!response) return '';
  const lines = [...response.headers].map(
    ([name, value]) => `${name.replace(/\b[a-z]/g, (first) => first.toUpperCase())}: ${value}`,
  );
  return [`HTTP/1.1 ${response.status} ${response.statusText}`, ...lines, '', ''].join('\r\n');
}

const bodyOf = ({ response }: ScriptRequest): Uint8Array => response?.body ?? NOTHING;
const bodyText = (request: ScriptRequest): ByteString => fromBytes(bodyOf(request));
const isOnline = ({ engine }: Binder): boolean => !engine.platform.canvas || navigator.onLine;

const createArgs = [
  t.callback([t.value]),
  t.string,
  t.optional(t.enumeration('cc.kCCHTTPRequestMethod*', METHODS), 'GET'),
] as const;
const { byteString, integer, string } = t;

export const networkBindings = [
  defineClass('cc.HTTPRequest', ScriptRequest, 'cc.Ref', "quick's HTTP request.")
    .constructs(
      'createWithUrl',
      'From a listener, an address and a method. An event is named progress, completed, cancelled or failed.',
      createArgs,
      create,
    )
    .property('RequestUrl', 'The address.', string, 'url')
    .method('addRequestHeader', 'Adds a line such as "Name: value".', [byteString], addHeader)
    .method('addPOSTValue', 'Adds a field to a URL-encoded body.', [byteString, byteString], (self, key, value) =>
      self.fields.set(key, value),
    )
    .method('setPOSTData', 'Sets the body, in place of any fields.', [t.bytes], (self, data) => {
      self.fields.clear();
      self.data = data;
    })
    .method(
      'addFormFile',
      "Adds a file to a multipart body, by the field's name, the file's name and its type.",
      [string, string, t.optional(string, 'application/octet-stream')],
      addFile,
    )
    .method('addFormContents', 'Adds a text to a multipart body.', [string, string], (self, name, text) =>
      self.form.append(name, text),
    )
    .method(
      'setCookieString',
      'Sets the Cookie header, which a browser replaces with its own.',
      [byteString],
      (self, cookies) => addHeader(self, `Cookie: ${cookies}`),
    )
    .getter(
      'CookieString',
      "The response's cookies, for network.parseCookie. It is empty in a browser.",
      string,
      'cookies',
    )
    .inert('setAcceptEncoding', 'A compressed response is always accepted and unpacked.')
    .method(
      'setTimeout',
      'Sets the seconds until the request fails, which start as 30.',
      [t.number],
      (self, seconds) => (self.http.timeout = seconds),
    )
    .query('start', 'Sends the request, and tells whether it was still to be sent.', [], t.boolean, start)
    .external()
    .method('cancel', 'Gives the request up.', [], (self) => self.cancel())
    .external()
    .getter('State', 'One of cc.kCCHTTPRequestState*.', t.enumeration('request state', REQUEST_STATES), 'state')
    .query(
      'getResponseStatusCode',
      'The HTTP status; 0 when no response came.',
      [],
      integer,
      ({ response }) => response?.status ?? 0,
    )
    .query('getResponseHeadersString', 'The status line, and a line for each header.', [], byteString, headerText)
    .query('getResponseString', 'The body, byte for byte.', [], byteString, bodyText)
    .query('getResponseData', 'The same.', [], byteString, bodyText)
    .query('getResponseDataLength', 'Its length.', [], integer, (self) => bodyOf(self).length)
    .query('saveResponseData', 'Writes it to a file, and gives its length.', [string], integer, (self, name, lua) => {
      lua.engine.files.write(name, bodyOf(self));
      return bodyOf(self).length;
    })
    .external()
    .query(
      'getErrorCode',
      "curl's code: 0 for none, 28 for a time-out, and 7 for any other failure.",
      [],
      integer,
      ({ error }) => error.code,
    )
    .query('getErrorMessage', 'Its words.', [], string, ({ error }) => error.message),

  defineNamespace(
    'cc.Network',
    "The device's connection. A browser tells only whether there is one, which counts as Wi-Fi.",
  )
    .static('isInternetConnectionAvailable', 'Whether there is one.', [], t.boolean, isOnline)
    .pure()
    .static('isLocalWiFiAvailable', 'The same.', [], t.boolean, isOnline)
    .pure()
    .static('getInternetConnectionStatus', 'One of cc.kCCNetworkStatus*.', [], integer, (lua) => Number(isOnline(lua)))
    .pure()
    .static(
      'isHostNameReachable',
      'Whether there is a connection, and the host is allowed.',
      [string],
      t.boolean,
      (lua, host) => isOnline(lua) && lua.engine.service(Network).allows(`http://${host}`),
    )
    .pure()
    .static('createHTTPRequest', 'As cc.HTTPRequest:createWithUrl.', createArgs, t.object(ScriptRequest), create)
    .creates(),

  defineNamespace('cc', 'The engine.')
    .constants(numbered(METHODS.join(' '), 'kCCHTTPRequestMethod'))
    .constants(numbered('Identity Gzip Deflate', 'kCCHTTPRequestAcceptEncoding'))
    .constants(numbered(REQUEST_STATES.join(' '), 'kCCHTTPRequestState'))
    .constants(numbered('NotReachable ReachableViaWiFi ReachableViaWWAN', 'kCCNetworkStatus')),
];
