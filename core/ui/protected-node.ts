import { Node } from '../scene/node.ts';

/** A node whose protected children scripts can manage. They share its global Z. */
export class ProtectedNode extends Node {
  override get globalZ(): number {
    return super.globalZ;
  }
  override set globalZ(z: number) {
    super.globalZ = z;
    for (const child of this.allChildren) if (this.passesGlobalZTo(child)) child.globalZ = z;
  }

  protected passesGlobalZTo(child: Node): boolean {
    return child.isProtected;
  }

  /** A copy. */
  get protectedChildren(): Node[] {
    return this.allChildren.filter((child) => child.isProtected);
  }

  override addProtectedChild(child: Node, localZ?: number): void {
    super.addProtectedChild(child, localZ);
    if (child.globalZ !== this.globalZ && !child.dead) child.globalZ = this.globalZ;
  }

  removeProtectedChild(child: Node, cleanup?: boolean): void {
    if (child.isProtected) super.removeChild(child, cleanup);
  }
}
