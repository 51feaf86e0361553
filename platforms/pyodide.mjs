// node pyodide.mjs PYODIDE_FOLDER WHEEL SCRIPT: loads the wheel and runs the script.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, wheel, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide();
await pyodide.loadPackage(wheel, { messageCallback() {} });
pyodide.runPython(readFileSync(script, "utf8"));
