package io.logshelf.writer.file;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/**
 * A column of any program's Parquet file, or a part of a nested one.
 *
 * @param type the Hive type that is closest to what the file holds
 * @param defined the definition level from which it is not NULL
 * @param depth how many arrays and maps lie around it
 * @param firstLeaf its leaves are the file's column chunks from this one up to {@code endLeaf}
 */
record StoredField(
    SchemaElement element,
    ColumnType type,
    int defined,
    int depth,
    List<StoredField> children,
    int firstLeaf,
    int endLeaf) {

  /** The top-level fields of a footer's schema. */
  static List<StoredField> of(List<SchemaElement> schema) {
    Parser parser = new Parser(schema.iterator());
    return parser.fields(parser.elements.next(), 0, 0);
  }

  String name() {
    return element.getName().toLowerCase(Locale.ROOT);
  }

  private static final class Parser {
    private final Iterator<SchemaElement> elements;
    private int leaves;

    Parser(Iterator<SchemaElement> elements) {
      this.elements = elements;
    }

    List<StoredField> fields(SchemaElement group, int defined, int depth) {
      List<StoredField> fields = new ArrayList<>();
      for (int i = 0; i < group.getNum_children(); i++) {
        SchemaElement child = elements.next();
        FieldRepetitionType repetition = child.getRepetition_type();
        fields.add(
            repetition == FieldRepetitionType.REPEATED
                ? array(child, defined, depth, value(child, defined + 1, depth + 1))
                : value(
                    child, defined + (repetition == FieldRepetitionType.OPTIONAL ? 1 : 0), depth));
      }
      return fields;
    }

    private StoredField value(SchemaElement element, int defined, int depth) {
      if (element.getNum_children() == 0) {
        return new StoredField(
            element, StoredTypes.of(element), defined, depth, List.of(), leaves, ++leaves);
      }
      ConvertedType annotation = element.getConverted_type();
      if (element.getRepetition_type() != FieldRepetitionType.REPEATED) {
        if (annotation == ConvertedType.LIST) {
          return array(element, defined, depth, item(elements.next(), defined + 1, depth + 1));
        }
        if (annotation == ConvertedType.MAP || annotation == ConvertedType.MAP_KEY_VALUE) {
          List<StoredField> entry = fields(elements.next(), defined + 1, depth + 1);
          ColumnType type = new ColumnType.MapOf(entry.get(0).type(), entry.get(1).type());
          return nested(element, type, defined, depth, entry);
        }
      }
      List<StoredField> fields = fields(element, defined, depth);
      List<Column> columns = new ArrayList<>();
      for (StoredField field : fields) {
        columns.add(Column.of(field.name(), field.type()));
      }
      return nested(element, new ColumnType.Struct(columns), defined, depth, fields);
    }

    /** In files of older writers, a list's repeated field is itself the item. */
    private StoredField item(SchemaElement repeated, int defined, int depth) {
      boolean isItem =
          repeated.getNum_children() != 1
              || repeated.getName().equals("array")
              || repeated.getName().endsWith("_tuple");
      return isItem ? value(repeated, defined, depth) : fields(repeated, defined, depth).get(0);
    }

    private StoredField array(SchemaElement element, int defined, int depth, StoredField item) {
      return nested(element, new ColumnType.ArrayOf(item.type()), defined, depth, List.of(item));
    }

    private StoredField nested(
        SchemaElement element, ColumnType type, int defined, int depth, List<StoredField> parts) {
      return new StoredField(
          element, type, defined, depth, parts, parts.get(0).firstLeaf(), leaves);
    }
  }
}
