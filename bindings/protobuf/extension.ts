import type { Extension } from '../extension.ts';
import { scriptThatNames } from '../libraries/lua-half.ts';

export const pbc: Extension = {
  name: 'pbc',
  title: 'pbc',
  modules: ['protobuf.c'],
  files: [scriptThatNames('/protobuf.lua', 'protobuf.c')],
  load: async () => (await import('./pbc/index.ts')).content,
};

/** The two share a module's name, and none of its functions. */
export const pb: Extension = {
  name: 'pb',
  title: 'protoc-gen-lua and lua-protobuf',
  modules: ['pb', 'pb.buffer', 'pb.conv', 'pb.io', 'pb.slice', 'pb.unsafe'],
  // What protoc-gen-lua generates. Its Lua half says nothing: every copy of quick-cocos2d-x Community has that.
  files: [{ ending: '_pb.lua' }, scriptThatNames('/protoc.lua', 'pb.load')],
  load: async () => (await import('./pb.ts')).content,
};
