package io.logshelf.cli.command;

import picocli.CommandLine.Option;

/**
 * A mixin for a command with no use for a warehouse, so that one set of options serves a script.
 */
final class IgnoredWarehouse {
  @SuppressWarnings("UnusedVariable")
  @Option(names = "--warehouse", hidden = true)
  private String place = "";
}
