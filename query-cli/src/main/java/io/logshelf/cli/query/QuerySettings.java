package io.logshelf.cli.query;

import io.logshelf.catalog.table.TableName;

/**
 * What a session has set that bears on a query.
 *
 * @param database where tables named without one are
 * @param strict whether {@code hive.mapred.mode} is {@code strict}
 */
public record QuerySettings(String database, boolean strict) {
  public static final QuerySettings DEFAULT = new QuerySettings(TableName.DEFAULT_DATABASE, false);
}
