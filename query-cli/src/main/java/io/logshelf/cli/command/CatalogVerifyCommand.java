package io.logshelf.cli.command;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.text.Quantities;
import io.logshelf.cli.output.ResultColumn;
import io.logshelf.cli.terminal.Progress;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.upkeep.Verification;
import io.logshelf.writer.upkeep.Verification.Depth;
import io.logshelf.writer.upkeep.Verification.Fault;
import io.logshelf.writer.upkeep.Verification.Finding;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    description = {
      "Compare the catalog with the files.",
      "Prints each one that is missing, cut, changed, unknown or damaged, and then exits with 1."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  logshelf catalog verify",
      "  logshelf catalog verify --quick --warehouse /backup/logs"
    })
final class CatalogVerifyCommand implements Callable<Integer> {
  private final Terminal terminal;
  @Mixin private final WarehouseOption warehouse;
  @Mixin private final FormatOption format;

  @Option(names = "--quick", description = "Compare sizes only, without reading the data files.")
  private boolean quick;

  CatalogVerifyCommand(Terminal terminal) {
    this.terminal = terminal;
    this.format = new FormatOption(terminal);
    this.warehouse = new WarehouseOption(terminal);
  }

  @Override
  public Integer call() {
    Verification.Report report;
    try (Catalog catalog = warehouse.openExisting();
        Progress progress = terminal.progress()) {
      report =
          new Verification(catalog, quick ? Depth.SIZES : Depth.CHECKSUMS)
              .run(done -> progress.update(done, "verifying"));
    }
    List<Finding> findings = report.findings();
    String checked =
        "Checked %s (%s)"
            .formatted(
                Quantities.count(report.files(), "file"), Quantities.size(report.sizeBytes()));
    if (findings.isEmpty()) {
      terminal.status(checked + ": all is as the catalog says");
      return ExitCode.OK;
    }
    format
        .output()
        .print(
            List.of(
                ResultColumn.text("fault"), ResultColumn.text("file"), ResultColumn.text("detail")),
            findings.stream()
                .map(
                    finding ->
                        List.<Object>of(name(finding.fault()), finding.path(), finding.detail()))
                .toList());
    terminal.status(checked + ": " + Quantities.count(findings.size(), "fault"));
    findings.stream()
        .map(Finding::fault)
        .sorted()
        .map(CatalogVerifyCommand::advice)
        .distinct()
        .forEach(terminal::status);
    return ExitCode.SOFTWARE;
  }

  private static String name(Fault fault) {
    return fault.name().toLowerCase(Locale.ROOT);
  }

  private static String advice(Fault fault) {
    return switch (fault) {
      case MISSING, CUT, CHANGED ->
          "Copy a missing, cut or changed file back from a backup. To give it up, delete it and run REFRESH on its table";
      case UNKNOWN -> "Move an unknown file away, or adopt it with MSCK REPAIR TABLE";
      case DAMAGED -> "Repair the journal with 'logshelf catalog rebuild', on this machine";
    };
  }
}
