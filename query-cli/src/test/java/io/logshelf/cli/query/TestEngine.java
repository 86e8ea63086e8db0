package io.logshelf.cli.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.logshelf.catalog.Catalog;
import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.TestWarehouse;
import io.logshelf.catalog.partition.DataFile;
import io.logshelf.catalog.partition.NewFile;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.Table;
import io.logshelf.catalog.table.TableName;
import io.logshelf.cli.output.OutputFormat;
import io.logshelf.cli.output.OutputOptions;
import io.logshelf.cli.output.ResultOutput;
import io.logshelf.cli.syntax.SqlText;
import io.logshelf.cli.terminal.Screen;
import io.logshelf.cli.terminal.Terminal;
import io.logshelf.writer.file.Row;
import io.logshelf.writer.file.TableWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A warehouse that tests fill through the real writer, and an engine on it. */
final class TestEngine implements AutoCloseable {
  final TestWarehouse warehouse;
  final QueryEngine engine;

  /** A query's rows, with bars between their values, and its status line. */
  record Answer(List<String> rows, String status) {}

  TestEngine(Path folder) {
    warehouse = new TestWarehouse(folder);
    OutputStream nowhere = OutputStream.nullOutputStream();
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            nowhere,
            new PrintStream(nowhere, true, UTF_8),
            Screen.NONE,
            Map.of(),
            warehouse.clock());
    engine = new QueryEngine(warehouse.catalog(), terminal);
  }

  Table create(
      String name,
      List<Column> columns,
      List<Column> partitionColumns,
      UnaryOperator<Table> refinement) {
    return warehouse.create(
        refinement.apply(
            Table.managed(TableName.parse(name), columns, partitionColumns, Instant.EPOCH)));
  }

  /** Commits rows of data values, each followed by its partition values, in a file a partition. */
  void write(Table table, List<List<Object>> rows) {
    Catalog catalog = warehouse.catalog();
    int width = table.columns().size();
    try (TableWriter writer = new TableWriter(table, catalog.context().scratchFolder(), 1 << 26)) {
      Row row = new Row();
      for (List<Object> values : rows) {
        row.clear();
        for (int i = 0; i < width; i++) {
          row.set(i, values.get(i));
        }
        List<String> key =
            values.subList(width, values.size()).stream()
                .map(value -> Objects.toString(value, null))
                .toList();
        writer.partition(new PartitionKey(key)).append(row);
      }
      List<NewFile> files =
          writer.finish(catalog.staging(table, warehouse.read(CatalogView::version)));
      catalog.commit("Add rows", entry -> files.forEach(file -> entry.addFile(table, file)));
    }
  }

  Answer query(String sql) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    String status =
        engine.print(
            SqlText.of(sql),
            QuerySettings.DEFAULT,
            new ResultOutput(out, OutputOptions.of(OutputFormat.TSV)));
    return new Answer(out.toString(UTF_8).replace('\t', '|').lines().toList(), status);
  }

  /** Overwrites the files in place, so that a query which opens one fails. */
  void spoil(Table table, Predicate<DataFile> chosen) throws IOException {
    for (DataFile file : warehouse.files(table)) {
      if (chosen.test(file)) {
        Files.write(path(file), new byte[(int) file.content().sizeBytes()]);
      }
    }
  }

  Path path(DataFile file) {
    return warehouse.catalog().files().locate(file).toPath();
  }

  @Override
  public void close() {
    engine.close();
    warehouse.close();
  }
}
