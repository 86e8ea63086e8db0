package io.logshelf.catalog.prune;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A filter that has no parts. A value in one is a {@code Long}, a {@code Double} other than NaN or
 * a {@code String}, as in {@link Bounds}.
 */
public sealed interface Check extends Filter {
  /** The columns that it looks at. */
  List<String> columns();

  @Override
  default Filter reduce(Function<Check, Filter> knowledge) {
    return knowledge.apply(this);
  }

  @Override
  default List<Check> checks() {
    return List.of(this);
  }

  @Override
  default @Nullable Set<Object> values(String column) {
    return null;
  }

  @Override
  default boolean restricts(Collection<String> columns) {
    return !Collections.disjoint(columns(), columns);
  }

  /** A check on one column, which its bounds can answer. */
  sealed interface OnColumn extends Check {
    String column();

    /** Whether a row among these may pass. */
    boolean admits(ValueRange range);

    @Override
    default List<String> columns() {
      return List.of(column());
    }
  }

  /** How a column compares with a value. */
  enum Operator {
    LESS,
    AT_MOST,
    GREATER,
    AT_LEAST,
    NOT_EQUAL
  }

  record Comparison(String column, Operator operator, Object value) implements OnColumn {
    @Override
    public boolean admits(ValueRange range) {
      return range.hasValues()
          && switch (operator) {
            case LESS -> range.compareMin(value) < 0;
            case AT_MOST -> range.compareMin(value) <= 0;
            case GREATER -> range.compareMax(value) > 0;
            case AT_LEAST -> range.compareMax(value) >= 0;
            case NOT_EQUAL -> range.compareMin(value) != 0 || range.compareMax(value) != 0;
          };
    }
  }

  /** Equality with any of some values. */
  record OneOf(String column, Set<Object> choices) implements OnColumn {
    @Override
    public boolean admits(ValueRange range) {
      if (!range.hasValues()) {
        return false;
      }
      if (range.min() != null && choices.contains(range.min())) {
        return true;
      }
      for (Object choice : choices) {
        if (range.compareMin(choice) <= 0 && range.compareMax(choice) >= 0) {
          return true;
        }
      }
      return false;
    }

    @Override
    public @Nullable Set<Object> values(String name) {
      return name.equals(column) ? choices : null;
    }
  }

  /** IS NULL, or else IS NOT NULL. */
  record NullTest(String column, boolean wantsNull) implements OnColumn {
    @Override
    public boolean admits(ValueRange range) {
      return wantsNull ? range.hasNulls() : range.hasValues();
    }
  }

  /** Any condition on partition columns alone, in the language of the {@link Pruner.Evaluator}. */
  record Computed(List<String> columns, String condition) implements Check {}
}
