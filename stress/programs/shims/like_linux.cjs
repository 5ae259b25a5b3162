// The judge ran Linux. Programs test for that, and read a local file anywhere else.
if (process.platform !== "linux") {
  const fs = require("fs");
  const read = fs.readFileSync;
  fs.readFileSync = (path, ...rest) => read(path === "/dev/stdin" ? 0 : path, ...rest);
  Object.defineProperty(process, "platform", { value: "linux" });
}
