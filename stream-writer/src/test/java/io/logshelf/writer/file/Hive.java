package io.logshelf.writer.file;

import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.FullMapEqualComparer;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;

/** Hive's own SerDe and hash functions, on our kinds of value. */
final class Hive {
  private final ColumnType rowType;
  private final LazySimpleSerDe serde;

  Hive(Table table) throws SerDeException {
    Properties properties = new Properties();
    properties.putAll(table.format().serdeProperties());
    properties.put(
        "columns", table.columns().stream().map(Column::name).collect(Collectors.joining(",")));
    properties.put(
        "columns.types",
        table.columns().stream().map(c -> c.type().hiveName()).collect(Collectors.joining(":")));
    rowType = new ColumnType.Struct(table.columns());
    serde = new LazySimpleSerDe();
    serde.initialize(new Configuration(false), properties, null);
  }

  Text serialize(List<Object> row) throws SerDeException {
    return new Text((Text) serde.serialize(toHive(rowType, row), inspector(rowType)));
  }

  /** Whether Hive reads the line as that row. */
  boolean readsAs(Text line, List<Object> row) throws SerDeException {
    return 0
        == ObjectInspectorUtils.compare(
            serde.deserialize(line),
            serde.getObjectInspector(),
            toHive(rowType, row),
            inspector(rowType),
            new FullMapEqualComparer());
  }

  @SuppressWarnings("deprecation") // Version 1 is what older tables use.
  static int hash(int version, ColumnType type, Object value) {
    Object[] values = {toHive(type, value)};
    ObjectInspector[] inspectors = {inspector(type)};
    return version == 1
        ? ObjectInspectorUtils.getBucketHashCodeOld(values, inspectors)
        : ObjectInspectorUtils.getBucketHashCode(values, inspectors);
  }

  private static ObjectInspector inspector(ColumnType type) {
    return TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
        TypeInfoUtils.getTypeInfoFromTypeString(type.hiveName()));
  }

  private static Object toHive(ColumnType type, Object value) {
    if (value == null) {
      return null;
    }
    if (type instanceof ColumnType.MapOf map) {
      Map<Object, Object> entries = new LinkedHashMap<>();
      ((Map<?, ?>) value)
          .forEach((k, v) -> entries.put(toHive(map.key(), k), toHive(map.value(), v)));
      return entries;
    }
    if (value instanceof List<?> items) {
      List<Object> converted = new ArrayList<>();
      for (Object item : items) {
        converted.add(
            toHive(
                type instanceof ColumnType.Struct struct
                    ? struct.fields().get(converted.size()).type()
                    : ((ColumnType.ArrayOf) type).element(),
                item));
      }
      return converted;
    }
    if (type instanceof ColumnType.Varchar varchar) {
      return new HiveVarchar((String) value, varchar.length());
    }
    if (type instanceof ColumnType.Char fixed) {
      return new HiveChar((String) value, fixed.length());
    }
    if (value instanceof BigDecimal decimal) {
      return HiveDecimal.create(decimal);
    }
    return switch ((Simple) type) {
      case TINYINT -> ((Long) value).byteValue();
      case SMALLINT -> ((Long) value).shortValue();
      case INT -> ((Long) value).intValue();
      case FLOAT -> ((Double) value).floatValue();
      case DATE -> Date.ofEpochDay(((Long) value).intValue());
      case TIMESTAMP ->
          Timestamp.ofEpochSecond(
              Math.floorDiv((Long) value, 1_000_000),
              Math.floorMod((Long) value, 1_000_000) * 1000);
      default -> value;
    };
  }
}
