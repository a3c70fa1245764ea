export class VerbeteError extends Error {
  /**
   * @param {import("./verbete.js").ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "VerbeteError";
    this.code = code;
  }
}
