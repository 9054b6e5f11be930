export * from "./codec.js";
export * from "./errors.js";
export * from "./json.js";
export type * from "./options.js";
export { cookie, form, header, jsonBody, path, query, rawBody, upload } from "./parameters.js";
export type { Upload } from "./parameters.js";
export type { ServerEvent } from "./events.js";
export { Transport } from "./transport.js";
