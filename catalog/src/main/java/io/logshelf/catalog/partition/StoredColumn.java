package io.logshelf.catalog.partition;

import io.logshelf.catalog.table.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * A column as one file holds it. The table's type may since have been widened.
 *
 * @param name in lower case
 * @param nulls how many of its values are NULL, or {@link FileContent#UNKNOWN}
 * @param bounds null if they are not known, or if every value is NULL
 */
public record StoredColumn(String name, ColumnType type, long nulls, @Nullable Bounds bounds) {}
