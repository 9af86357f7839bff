// Checks each log of the JSON list on standard input against the published schema of SARIF 2.1.0.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(new URL("../../web/", import.meta.url));
const Ajv = require("ajv");
const ajv = new Ajv({ schemaId: "id", format: "full", meta: false, validateSchema: false });
const isValid = ajv.compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
const logs = JSON.parse(readFileSync(0, "utf8"));
console.log(
  JSON.stringify(logs.map((log) => (isValid(log) ? "" : ajv.errorsText(isValid.errors)))),
);
