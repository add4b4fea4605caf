// Starts `rulekit lsp`, which leaves alone any file that is no part of a game.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function activate(context) {
  const [command, ...args] = vscode.workspace.getConfiguration("rulekit").get("command");
  const watcher = vscode.workspace.createFileSystemWatcher(
    "**/{*.yaml,*.yml,*.csv,*.tsv,*.tab,*.txt,*.xlsx,plugin.py}",
  );
  context.subscriptions.push(watcher);
  client = new LanguageClient(
    "rulekit",
    "rulekit",
    { command, args },
    {
      documentSelector: [
        { scheme: "file", language: "yaml" },
        { scheme: "file", pattern: "**/*.{csv,tsv,tab}" },
      ],
      synchronize: { fileEvents: watcher },
    },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `${command} could not be started. Install rulekit, or give its path in the setting rulekit.command.`,
    );
  }
}

function deactivate() {
  return client?.isRunning() ? client.stop() : undefined;
}

module.exports = { activate, deactivate };
