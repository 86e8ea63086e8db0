package io.logshelf.writer.event;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The keys that one thread has seen. {@code "host.name"} and {@code {"host":{"name"}}} are alike.
 */
final class FieldNames {
  /** Keys may be data, such as ids. Past this many characters, all are forgotten. */
  private static final int MAX_REMEMBERED_CHARACTERS = 500_000;

  private static final int CHARACTERS_PER_ENTRY = 32;

  private record Candidate(Role role, int rank) {}

  private final Map<String, Candidate> candidates = new HashMap<>();
  private final Set<String> prefixes = new HashSet<>();
  private final Map<String, FieldName> topLevel = new HashMap<>();
  private final Map<Role, FieldName> known = new EnumMap<>(Role.class);
  private long remembered;
  private FieldName start = newStart();

  FieldNames(Map<String, String> tableProperties) {
    for (Role role : Role.values()) {
      if (!tableProperties.containsKey(role.property())) {
        register(role, role.usualPaths());
      }
    }
    // Last, so that a path that the table names loses its usual role.
    for (Role role : Role.values()) {
      register(role, EventProperties.paths(tableProperties, role.property()));
    }
  }

  private void register(Role role, List<String> paths) {
    for (int rank = 0; rank < paths.size(); rank++) {
      String path = paths.get(rank);
      candidates.put(path, new Candidate(role, rank));
      for (int dot = path.indexOf('.'); dot >= 0; dot = path.indexOf('.', dot + 1)) {
        prefixes.add(path.substring(0, dot));
      }
    }
  }

  FieldName of(String key) {
    FieldName name = topLevel.get(key);
    return name != null ? name : remember(topLevel, "", key);
  }

  FieldName of(Role role) {
    return known.computeIfAbsent(role, FieldName::of);
  }

  FieldName inside(FieldName parent, String key) {
    FieldName name = parent.children.get(key);
    return name != null ? name : remember(parent.children, parent.path + ".", key);
  }

  /** Has every name look for its column again. */
  void unbind() {
    topLevel.clear();
    known.clear();
    remembered = 0;
    start = newStart();
  }

  /** Stands before an event's first key, which is its follower. */
  FieldName start() {
    return start;
  }

  private static FieldName newStart() {
    return new FieldName("", "", null, 0, false);
  }

  private FieldName remember(Map<String, FieldName> names, String pathPrefix, String key) {
    remembered += key.length() + CHARACTERS_PER_ENTRY;
    if (remembered > MAX_REMEMBERED_CHARACTERS) {
      unbind();
    }
    String text = Utf8.repair(key);
    String path = pathPrefix + text.toLowerCase(Locale.ROOT);
    Candidate candidate = candidates.get(path);
    FieldName name =
        candidate == null
            ? new FieldName(text, path, null, 0, prefixes.contains(path))
            : new FieldName(
                text, path, candidate.role(), candidate.rank(), prefixes.contains(path));
    names.put(key, name);
    return name;
  }
}
