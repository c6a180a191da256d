// Starts `rondo lsp` for RON documents.
const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const command = vscode.workspace.getConfiguration("rondo").get("path", "rondo");
  try {
    await promisify(execFile)(command, ["lsp", "--help"]);
  } catch {
    vscode.window.showErrorMessage(
      `Cannot run "${command} lsp". Put rondo on the PATH, or set rondo.path.`,
    );
    return;
  }
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{ron,level,mold,meta}");
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "rondo",
    "Rondo",
    { command, args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "ron" })),
      synchronize: { fileEvents: watcher },
    },
  );
  await client.start();
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
