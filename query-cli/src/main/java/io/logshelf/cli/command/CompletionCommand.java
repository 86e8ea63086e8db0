package io.logshelf.cli.command;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.cli.terminal.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "completion",
    description = "Print a script that completes commands and options in bash and zsh.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  source <(logshelf completion)",
      "  logshelf completion > ~/.local/share/bash-completion/completions/logshelf"
    })
final class CompletionCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(
      paramLabel = "SHELL",
      arity = "0..1",
      description = "bash or zsh, which take the same script.")
  private String shell = "bash";

  @SuppressWarnings("UnusedVariable")
  @Mixin
  private final IgnoredWarehouse warehouse = new IgnoredWarehouse();

  CompletionCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    if (!shell.equals("bash") && !shell.equals("zsh")) {
      throw new LogshelfException("There is no completion for " + shell + "; give bash or zsh");
    }
    terminal.print(AutoComplete.bash("logshelf", Commands.parserFor(terminal)));
  }
}
