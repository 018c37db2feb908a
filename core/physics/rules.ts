/** The engine service for the rules that differ between versions of Cocos. The defaults are those of 3.17. */
export class PhysicsRules {
  /** Whether two bodies that are not dynamic report their contacts. In Chipmunk 6.2 they do not. */
  reportsStaticPairs = true;
  /** Whether a body moves its node's anchor to the middle, and stays there when the node's size changes. */
  anchorsNodes = false;
}
