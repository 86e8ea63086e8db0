package io.logshelf.cli.command;

import picocli.CommandLine.Command;

@Command(
    name = "catalog",
    description =
        "Look at tables, partitions, files, offsets and history; verify, rebuild, back up.",
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf catalog tables",
      "  logshelf catalog partitions --heat-map",
      "  logshelf catalog offsets --format jsonl"
    })
final class CatalogCommand {}
