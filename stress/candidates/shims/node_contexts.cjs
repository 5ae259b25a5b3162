// Runs a program once for each request, in a new context with a small stand-in for Node's modules.
// Anything that the stand-in lacks leaves the pair to a fresh process.
const fs = require("fs");
const { format } = require("util");
const vm = require("vm");

const LIMIT = Number(process.env.SULLAE_OUTPUT_LIMIT);
// Looking a global up in a context is slow, so the common ones are bound once.
const GLOBALS = "Array, Infinity, Map, Math, Number, Object, Set, String, parseInt, undefined";
const source = fs.readFileSync(process.argv[2], "utf8").replace(/^#!.*/, "");
const script = new vm.Script(
  `((${GLOBALS}) => function (require, process, console) {${source}\n})(${GLOBALS})`,
);

function run(input) {
  let output = "";
  let result; // Set once: the output at a clean exit, or null.
  const end = (well) => {
    if (result === undefined) result = well ? output : null;
    throw new Error("ended");
  };
  const only = (members) =>
    new Proxy(members, {
      get: (_, name) => (Object.hasOwn(members, name) ? members[name] : end(false)),
      set: () => end(false),
    });
  const write = (text) => {
    if (typeof text !== "string" || (output += text).length >= LIMIT / 3) end(false);
    return true;
  };
  const context = vm.createContext();
  let unread = true;
  const take = () => (unread ? ((unread = false), input) : end(false));

  const listeners = { line: [], close: [] };
  let closed = false;
  const lines = only({
    on: (event, listener) => ((listeners[event] ?? end(false)).push(listener), lines),
    close: () => closed || ((closed = true), listeners.close.forEach((listener) => listener())),
  });
  const [stdin, stdout] = [only({}), only({ write })];
  let line;
  const modules = only({
    fs: only({
      readFileSync(path, encoding) {
        if (path !== 0 && path !== "/dev/stdin") end(false);
        const bytes = Buffer.from(take());
        return encoding ? bytes.toString(encoding.encoding ?? encoding) : bytes;
      },
    }),
    readline: only({
      createInterface(options) {
        if (options.input !== stdin || options.terminal) end(false);
        line = take().trimEnd();
        return lines;
      },
    }),
  });
  try {
    script.runInContext(context).call(
      {},
      (name) => modules[name.replace("node:", "")],
      only({ platform: "linux", stdin, stdout, exit: (status) => end(!status) }),
      only({ log: (...values) => void write(format(...values) + "\n"), error() {} }),
    );
    if (line !== undefined) {
      if (closed) end(false);
      listeners.line.forEach((listener) => listener(line));
      lines.close();
    }
    end(true);
  } catch {
    return result ?? null;
  }
}

process.stdout.write("ready 0 0 0\n");
require("readline")
  .createInterface({ input: process.stdin })
  .on("line", (request) => {
    const started = process.hrtime.bigint();
    const output = run(request + "\n");
    const micros = (process.hrtime.bigint() - started) / 1000n;
    const kind = output === null ? "unsure" : "text";
    process.stdout.write(`${kind} ${micros} 0 ${Buffer.byteLength(output ?? "")}\n${output ?? ""}`);
  });
