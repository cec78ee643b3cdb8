export * from "../vault/capture-log.ts";
