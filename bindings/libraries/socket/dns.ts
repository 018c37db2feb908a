import { Tcp } from '../../../core/net/tcp.ts';
import { newRecord } from '../../../vm/lib/runtime.ts';
import type { LuaValue } from '../../../vm/vm.ts';
import type { Binder } from '../../tolua/binder.ts';
import { writeOne } from '../../tolua/codec.ts';
import { defineNamespace } from '../../tolua/declare.ts';
import * as t from '../../tolua/strict-types.ts';
import { textToLua } from '../../tolua/text.ts';
import { failure, results } from '../results.ts';
import { type Family, UNKNOWN_HOST } from './tcp-socket.ts';

const NOT_FOUND = 'host not found';

export const familyOf = (address: string): Family => (address.includes(':') ? 'inet6' : 'inet');

const lookUp = ({ engine }: Binder, host: string): readonly string[] => engine.service(Tcp).lookUp(host);

/** What the functions for IPv4 give as their second result. */
function hostEntry(lua: Binder, name: string, ip: readonly string[]): LuaValue {
  return newRecord(lua.vm, { name: textToLua(name), alias: lua.vm.newTable(), ip: writeOne(t.value, ip, lua) });
}

export const dnsLibrary = defineNamespace('socket.dns', 'Names and addresses. In a browser a name stands for itself.')
  .func('getaddrinfo', "The family and address of each of a host's addresses.", [t.string], results, (lua, host) => {
    const found = lookUp(lua, host).map((addr) => ({ family: familyOf(addr), addr }));
    return found.length > 0 ? [writeOne(t.value, found, lua)] : failure(UNKNOWN_HOST);
  })
  .pure()
  .func('toip', "A host's first IPv4 address, and a table of them all.", [t.string], results, (lua, host) => {
    const found = lookUp(lua, host).filter((address) => familyOf(address) === 'inet');
    return found.length > 0 ? [found[0], hostEntry(lua, host, found)] : failure(NOT_FOUND);
  })
  .pure()
  .func('tohostname', "A host's name, and the same table.", [t.string], results, (lua, host) => {
    const [name, found] = [lua.engine.service(Tcp).lookUpName(host), lookUp(lua, host)];
    return name !== undefined && found.length > 0 ? [name, hostEntry(lua, name, found)] : failure(NOT_FOUND);
  })
  .pure()
  .func('getnameinfo', "A list of a host's names.", [t.string], results, (lua, host) => {
    const found = lookUp(lua, host).map((address) => lua.engine.service(Tcp).lookUpName(address) ?? address);
    return found.length > 0 ? [writeOne(t.value, found, lua)] : failure(UNKNOWN_HOST);
  })
  .pure()
  .func('gethostname', 'Always "localhost".', [], t.string, () => 'localhost')
  .pure()
  .func(
    'isIpv6',
    "quick-cocos2d-x Community's: in the next frame, tells a function of an error, or whether a host has IPv6.",
    [t.string, t.callback([t.optional(t.string), t.optional(t.boolean)])],
    t.none,
    (lua, host, callback) => {
      const found = lookUp(lua, host).map(familyOf);
      lua.engine.background.post(() =>
        found.length > 0
          ? callback.callNow(undefined, found.includes('inet6'))
          : callback.callNow(UNKNOWN_HOST, undefined),
      );
    },
  )
  .external();
