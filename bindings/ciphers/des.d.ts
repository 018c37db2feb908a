declare module 'des.js/lib/des/des.js' {
  interface Cipher {
    /** Gives the whole blocks so far, but for the last one when it decrypts. */
    update(data: Uint8Array): number[];
    final(): number[];
  }
  const DES: { create(options: { type: 'encrypt' | 'decrypt'; key: Uint8Array; padding: boolean }): Cipher };
  export default DES;
}
