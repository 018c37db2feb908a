/** A `Closure` whose `fn` is still to be set. Those with as many upvalues have one shape, wherever they are made. */
export function closureCode(proto: string, env: string, cells: readonly string[]): string {
  return `{proto:${proto},env:${env},fn:undefined,next:undefined${cells.map((cell, i) => `,u${i}:${cell}`).join('')}}`;
}
