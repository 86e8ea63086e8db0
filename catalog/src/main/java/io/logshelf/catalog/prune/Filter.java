package io.logshelf.catalog.prune;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a query's condition on a table: every row that the query needs passes it, and
 * others may. It has no NOT, so putting {@link #ALL} for any part of it is always safe.
 */
public sealed interface Filter permits Filter.Fixed, Filter.Junction, Check {
  Filter ALL = Fixed.ALL_ROWS;
  Filter NONE = Fixed.NO_ROWS;

  static Filter and(List<Filter> parts) {
    return Junction.of(true, parts);
  }

  static Filter or(List<Filter> parts) {
    return Junction.of(false, parts);
  }

  /** The filter with each check replaced by what is known of it: ALL, NONE or the check itself. */
  Filter reduce(Function<Check, Filter> knowledge);

  /** Its checks, in order. */
  List<Check> checks();

  /** The only values that a passing row can have in a column, or null if there is no such list. */
  @Nullable Set<Object> values(String column);

  /** Whether a row has to pass a check on one of these columns. */
  boolean restricts(Collection<String> columns);

  /** Passes every row, or none. */
  enum Fixed implements Filter {
    ALL_ROWS,
    NO_ROWS;

    @Override
    public Filter reduce(Function<Check, Filter> knowledge) {
      return this;
    }

    @Override
    public List<Check> checks() {
      return List.of();
    }

    @Override
    public @Nullable Set<Object> values(String column) {
      return this == NO_ROWS ? Set.of() : null;
    }

    @Override
    public boolean restricts(Collection<String> columns) {
      return this == NO_ROWS;
    }
  }

  /** AND, or else OR, of two or more parts. */
  record Junction(boolean needsAll, List<Filter> parts) implements Filter {
    private static Filter of(boolean needsAll, List<Filter> parts) {
      Filter neutral = needsAll ? Fixed.ALL_ROWS : Fixed.NO_ROWS;
      List<Filter> kept = new ArrayList<>();
      for (Filter part : parts) {
        if (!(part instanceof Fixed)) {
          kept.add(part);
        } else if (part != neutral) {
          return part;
        }
      }
      return kept.isEmpty()
          ? neutral
          : kept.size() == 1 ? kept.get(0) : new Junction(needsAll, kept);
    }

    @Override
    public Filter reduce(Function<Check, Filter> knowledge) {
      List<Filter> reduced = new ArrayList<>(parts.size());
      for (Filter part : parts) {
        reduced.add(part.reduce(knowledge));
      }
      return of(needsAll, reduced);
    }

    @Override
    public List<Check> checks() {
      List<Check> checks = new ArrayList<>();
      for (Filter part : parts) {
        checks.addAll(part.checks());
      }
      return checks;
    }

    @Override
    public @Nullable Set<Object> values(String column) {
      Set<Object> values = null;
      for (Filter part : parts) {
        Set<Object> own = part.values(column);
        if (own == null) {
          if (!needsAll) {
            return null;
          }
        } else if (values == null) {
          values = new HashSet<>(own);
        } else if (needsAll) {
          values.retainAll(own);
        } else {
          values.addAll(own);
        }
      }
      return values;
    }

    @Override
    public boolean restricts(Collection<String> columns) {
      for (Filter part : parts) {
        if (part.restricts(columns) == needsAll) {
          return needsAll;
        }
      }
      return !needsAll;
    }
  }
}
