package io.logshelf.writer.event;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads OpenTelemetry's OTLP JSON. Each log record becomes an event, with its resource and scope.
 */
final class OtlpEvents {
  /** Four severity numbers share each name, from 1. */
  private static final List<String> SEVERITIES =
      List.of("TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL");

  private static final String LOG_RECORDS = "logRecords";

  /** A field that several events have. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
  private record Shared(String key, byte[] json) {}

  private final Json json;
  private final JsonEvents fields;
  private final FieldNames names;
  private final Event event = new Event();
  private long repeatedBytes;

  OtlpEvents(Json json, FieldNames names) {
    this.json = json;
    this.names = names;
    this.fields = new JsonEvents(json, names, event);
  }

  /** Whether what was read as one event is a whole batch. */
  static boolean isBatch(Event outer) {
    return outer.size() == 1
        && outer.field(0).kind == Field.Kind.NESTED
        && outer.field(0).name.text.equals("resourceLogs");
  }

  void read(Event batch, Consumer<Event> sink) throws IOException {
    Json.Slice resources = Json.Slice.of(batch.field(0));
    if (resources.json()[resources.start()] != '[') {
      throw expected("an array");
    }
    repeatedBytes = 0;
    json.forEachTree(resources, LOG_RECORDS, each -> readResource(object(each), sink));
  }

  /** Lets go of the last event. */
  void release() {
    event.release();
  }

  private void readResource(Map<?, ?> resourceLogs, Consumer<Event> sink) throws IOException {
    Map<?, ?> resource = object(resourceLogs.remove("resource"));
    Map<String, @Nullable Object> attributes = attributes(resource.remove("attributes"));
    List<Map<?, ?>> scopes = objects(resourceLogs.remove("scopeLogs"));
    List<Shared> shared = new ArrayList<>();
    share("", attributes.isEmpty() ? Map.of() : Map.of("resource", attributes), shared);
    share("resource_", resource, shared);
    share("resource_", resourceLogs, shared);
    int ofResource = shared.size();
    for (Map<?, ?> scopeLogs : scopes) {
      Object records = scopeLogs.remove(LOG_RECORDS);
      Map<?, ?> scope = object(scopeLogs.remove("scope"));
      shared.subList(ofResource, shared.size()).clear();
      share("", scope.isEmpty() ? Map.of() : Map.of("scope", scope), shared);
      share("scope_", scopeLogs, shared);
      if (records instanceof Json.Slice array) {
        json.forEachTree(
            array,
            null,
            logRecord -> {
              fill(object(logRecord), attributes.get("host.name"), shared);
              sink.accept(event);
            });
      } else if (records != null) {
        throw expected("an array");
      }
    }
  }

  private void share(String keyPrefix, Map<?, ?> members, List<Shared> shared) throws IOException {
    for (Map.Entry<?, ?> member : members.entrySet()) {
      shared.add(new Shared(keyPrefix + member.getKey(), json.write(member.getValue())));
    }
  }

  private void fill(Map<?, ?> logRecord, @Nullable Object host, List<Shared> shared)
      throws IOException {
    event.clear();
    Map<String, @Nullable Object> attributes = attributes(logRecord.remove("attributes"));
    Object time = logRecord.remove("timeUnixNano");
    boolean unknown = time == null || time.toString().equals("0");
    add(Role.TIME, unknown ? logRecord.remove("observedTimeUnixNano") : time);
    add(Role.HOST, host != null ? host : attributes.get("host.name"));
    Object level = logRecord.remove("severityText");
    add(Role.LEVEL, level == null || level.equals("") ? severity(logRecord) : level);
    add(Role.MESSAGE, plain(logRecord.remove("body")));
    List<Shared> rest = new ArrayList<>(shared);
    share("", attributes.isEmpty() ? Map.of() : Map.of("attributes", attributes), rest);
    share("", logRecord, rest);
    for (Shared field : rest) {
      // Counted here too, as the work is the same where no column takes the field.
      repeatedBytes += field.key().length() + field.json().length;
      Limits.check(repeatedBytes, Limits.ROW_BYTES_PER_RECORD, "bytes as rows");
      fields.add(names.of(field.key()), field.json());
    }
  }

  private void add(Role role, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      event.addText(names.of(role), text);
    } else {
      fields.add(names.of(role), json.write(value));
    }
  }

  private static @Nullable String severity(Map<?, ?> logRecord) {
    String number = String.valueOf(logRecord.get("severityNumber"));
    if (number.matches("[1-9]|1\\d|2[0-4]")) {
      return SEVERITIES.get((Integer.parseInt(number) - 1) / 4);
    }
    return SEVERITIES.stream().filter(number::contains).findFirst().orElse(null);
  }

  /** A list of keys and values as an object. */
  private static Map<String, @Nullable Object> attributes(@Nullable Object list) {
    Map<String, @Nullable Object> attributes = new LinkedHashMap<>();
    for (Map<?, ?> pair : objects(list)) {
      attributes.put(
          Json.freeKey(attributes, String.valueOf(pair.get("key"))), plain(pair.get("value")));
    }
    return attributes;
  }

  /** The value inside a wrapper that names its type. */
  private static @Nullable Object plain(@Nullable Object wrapped) {
    if (!(wrapped instanceof Map<?, ?> wrapper) || wrapper.size() > 1) {
      return wrapped;
    }
    if (wrapper.isEmpty()) {
      return null;
    }
    Map.Entry<?, ?> only = wrapper.entrySet().iterator().next();
    Object value = only.getValue();
    return switch (only.getKey().toString()) {
      case "stringValue", "boolValue", "doubleValue", "bytesValue" -> value;
      case "intValue" ->
          value instanceof String text && text.matches("0|-?[1-9]\\d{0,18}")
              ? new Json.Numeral(text)
              : value;
      case "kvlistValue" -> attributes(object(value).get("values"));
      case "arrayValue" ->
          objects(object(value).get("values")).stream().map(OtlpEvents::plain).toList();
      default -> wrapped;
    };
  }

  private static List<Map<?, ?>> objects(@Nullable Object array) {
    List<Map<?, ?>> objects = new ArrayList<>();
    if (array instanceof List<?> elements) {
      elements.forEach(element -> objects.add(object(element)));
    } else if (array != null) {
      throw expected("an array");
    }
    return objects;
  }

  private static Map<?, ?> object(@Nullable Object value) {
    if (value == null || value instanceof Map<?, ?>) {
      return value == null ? new LinkedHashMap<>() : (Map<?, ?>) value;
    }
    throw expected("an object");
  }

  private static Rejection expected(String what) {
    return new Rejection(RejectReason.MALFORMED, "it is not OTLP: " + what + " was expected");
  }
}
