package io.logshelf.cli.output;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one result. Closing it ends the result, and leaves the stream open. */
public interface ResultWriter extends AutoCloseable {
  /** Prints a value for each column, as its {@code toString} gives it; null is NULL. */
  void row(List<? extends @Nullable Object> values);

  /** Pushes out the rows so far, for a result that arrives slowly. */
  void flush();

  @Override
  void close();

  default void values(@Nullable Object... values) {
    row(Arrays.asList(values));
  }
}
