// The package's main file exports nothing under Node's ES module loader, and its module build has no types of its own.
declare module 'maxrects-packer/dist/maxrects-packer.mjs' {
  export { MaxRectsPacker, Rectangle } from 'maxrects-packer';
}
