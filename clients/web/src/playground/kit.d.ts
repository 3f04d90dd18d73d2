// The kit's full build makes these. Declared here, they let the types be checked without it.
declare module "muster-client/demos" {
  export const demos: Record<string, Record<string, string>>;
}

declare module "muster-client/scenario.schema.json" {
  const schema: import("vscode-json-languageservice").JSONSchema;
  export default schema;
}
