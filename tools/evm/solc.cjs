// Makes solc-js answer as solc does, for machines that cannot download the native compilers.
//
//   node solc.cjs [--as VERSION] --version | --standard-json
//   node solc.cjs --serve SOCKET
//
// A compiler that has run before is several times as fast. --serve keeps them so until its standard
// input ends, for the calls that have its socket in SYMEXPLAINER_SOLC_SERVER.
//
// Without --as, the newest installed compiler that the pragmas allow and that accepts the source is
// used. A version that is not installed is played by the next newer one of its series.
"use strict";
const crypto = require("node:crypto");
const fs = require("node:fs");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const semver = require("semver");

const modules = path.join(__dirname, "node_modules");
const cache = process.env.SYMEXPLAINER_SOLC_CACHE || path.join(os.homedir(), ".cache", "symexplainer", "solc");
const pragma = /pragma\s+solidity\b([^;]*);/g;
const comment = /\/\/.*|\/\*[^]*?\*\//g;

/** @typedef {{sources: Record<string, {content: string}>}} Input */

/** @type {Map<string, string>} The package that holds each installed version. */
const installed = new Map(
  Object.entries(require("./package.json").devDependencies)
    .filter(([name]) => name.startsWith("solc"))
    .map(([name, spec]) => [spec.replace("npm:solc@", ""), name]),
);

/** @type {(version: string) => string | undefined} */
const player = (version) => semver.minSatisfying([...installed.keys()], `~${version}`) ?? undefined;

/** @returns {string[]} Every version that can be played, newest first. */
function playable() {
  const versions = [...installed.keys()].flatMap((version) =>
    Array.from({ length: semver.patch(version) + 1 }, (_, patch) => `0.${semver.minor(version)}.${patch}`),
  );
  return semver.rsort([...new Set(versions)].filter((version) => semver.gte(version, "0.4.11")));
}

/** @type {(input: Input) => string[]} The compilers to try, in order. */
function candidates(input) {
  const ranges = Object.values(input.sources).flatMap(({ content }) =>
    [...content.replace(comment, "").matchAll(pragma)].map((match) =>
      match[1].replace(/\s*\.\s*/g, ".").replace(/(\d)([<>=^~])/g, "$1 $2"),
    ),
  );
  const allowed = playable().filter((version) => ranges.every((range) => semver.satisfies(version, range)));
  return [...new Set(allowed.flatMap((version) => player(version) ?? []))];
}

/** @type {Map<string, {compile: (input: string, callbacks: object) => string}>} */
const loaded = new Map();

/** @type {(version: string, input: Input) => string} */
function compile(version, input) {
  const text = JSON.stringify(input, (key, value) =>
    key === "content" && typeof value === "string" ? value.replace(pragma, (found) => found.replace(/[ -~]/g, " ")) : value,
  );
  const key = crypto.createHash("sha256").update(fs.readFileSync(path.join(__dirname, "package.json")));
  const stored = path.join(cache, `${version}-${key.update(text).digest("hex")}.json`);
  if (fs.existsSync(stored)) return fs.readFileSync(stored, "utf8");

  if (!loaded.has(version)) loaded.set(version, require("solc/wrapper")(require(`${installed.get(version)}/soljson.js`)));
  const output = loaded.get(version).compile(text, { import: readLibrary });
  fs.mkdirSync(cache, { recursive: true });
  fs.writeFileSync(`${stored}.${process.pid}`, output);
  fs.renameSync(`${stored}.${process.pid}`, stored);
  return output;
}

/** @type {(name: string) => {contents: string} | {error: string}} */
function readLibrary(name) {
  const file = path.join(modules, name);
  return fs.existsSync(file) ? { contents: fs.readFileSync(file, "utf8") } : { error: "not in tools/evm/node_modules" };
}

/** @type {(output: string) => boolean} */
const failed = (output) => (JSON.parse(output).errors ?? []).some((error) => error.severity === "error");

/** @type {(input: Input, versions: string[]) => string} The first success, or else the first failure. */
function compileWithAny(input, versions) {
  let first;
  for (const version of versions) {
    const output = compile(version, input);
    if (!failed(output)) return output;
    first ??= output;
  }
  return first ?? JSON.stringify({ errors: [{ severity: "error", formattedMessage: "no installed solc fits the pragmas" }] });
}

/** @type {(request: {input: Input, played?: string}) => string} */
const answer = ({ input, played }) => compileWithAny(input, played ? [player(played)] : candidates(input));

/** @type {(socket: string) => void} */
function serve(socket) {
  const server = net.createServer({ allowHalfOpen: true }, (client) => {
    const chunks = [];
    client.on("error", () => {}); // The client has given up.
    client.on("data", (chunk) => chunks.push(chunk));
    client.on("end", () => {
      try {
        client.end(answer(JSON.parse(Buffer.concat(chunks).toString())));
      } catch (crash) {
        // A compiler that crashed has lost its state.
        for (const version of loaded.keys()) delete require.cache[require.resolve(`${installed.get(version)}/soljson.js`)];
        loaded.clear();
        client.end(JSON.stringify({ errors: [{ severity: "error", formattedMessage: `solc crashed: ${crash}` }] }));
      }
    });
  });
  server.listen(socket, () => console.log("ready"));
  process.stdin.on("end", () => process.exit()).resume();
}

const args = process.argv.slice(2);
const played = args[0] === "--as" ? args[1] : undefined;
if (args.includes("--list")) {
  console.log(playable().join("\n"));
} else if (args.includes("--version")) {
  console.log(`solc, the solidity compiler commandline interface\nVersion: ${played ?? playable()[0]}+commit.00000000`);
} else if (args[0] === "--serve") {
  serve(args[1]);
} else {
  const request = { input: JSON.parse(fs.readFileSync(0, "utf8")), played };
  const server = process.env.SYMEXPLAINER_SOLC_SERVER;
  if (server) net.connect(server).end(JSON.stringify(request)).pipe(process.stdout);
  else process.stdout.write(answer(request));
}
