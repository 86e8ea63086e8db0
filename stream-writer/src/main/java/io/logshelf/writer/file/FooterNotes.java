package io.logshelf.writer.file;

import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.parquet.format.KeyValue;
import org.jspecify.annotations.Nullable;

/**
 * What our Parquet footers say beyond their own columns, so that a catalog can be rebuilt from the
 * files: above all the true partition values, which a hashed folder name does not give away.
 */
public final class FooterNotes {
  private static final String VALUE = "logshelf.partition.";
  private static final String TYPE = "logshelf.partition-type.";

  private final Map<String, String> notes;

  FooterNotes(Map<String, String> notes) {
    this.notes = notes;
  }

  static List<KeyValue> of(Table table, PartitionKey partition) {
    List<KeyValue> notes = new ArrayList<>();
    for (int i = 0; i < partition.depth(); i++) {
      Column column = table.partitionColumns().get(i);
      String value = partition.value(i);
      notes.add(new KeyValue(VALUE + column.name()).setValue(value == null ? "" : value));
      if (column.type() != Simple.STRING) {
        notes.add(new KeyValue(TYPE + column.name()).setValue(column.type().hiveName()));
      }
    }
    if (table.isEvolving()) {
      notes.add(new KeyValue(Table.EVOLVING).setValue("true"));
    }
    return notes;
  }

  /** Empty for the default partition; null if the file does not say. */
  public @Nullable String partitionValue(String column) {
    return notes.get(VALUE + column);
  }

  /** STRING if the file does not say. */
  public ColumnType partitionType(String column) {
    String[] parts = notes.getOrDefault(TYPE + column, "string").split("[(,)]", -1);
    return switch (parts[0]) {
      case "decimal" ->
          new ColumnType.Decimal(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
      case "varchar" -> new ColumnType.Varchar(Integer.parseInt(parts[1]));
      case "char" -> new ColumnType.Char(Integer.parseInt(parts[1]));
      default -> Simple.valueOf(parts[0].toUpperCase(Locale.ROOT));
    };
  }

  public boolean isOfEvolvingTable() {
    return Boolean.parseBoolean(notes.get(Table.EVOLVING));
  }
}
