/** The engine service that says where a game was written for another version of Chipmunk than 7. */
export class ContactRules {
  /** Whether two bodies that are not dynamic report their contacts. In Chipmunk 6.2 they do not. */
  reportsStaticPairs = true;
}
