package io.logshelf.cli.statement;

import io.logshelf.catalog.CatalogView;
import io.logshelf.catalog.partition.Partition;
import io.logshelf.catalog.partition.PartitionKey;
import io.logshelf.catalog.table.Column;
import io.logshelf.catalog.table.ColumnType.Simple;
import io.logshelf.catalog.table.Table;
import io.logshelf.cli.syntax.HiveLexer;
import io.logshelf.cli.syntax.HiveParser;
import io.logshelf.cli.syntax.HiveParser.BothContext;
import io.logshelf.cli.syntax.HiveParser.ComparedContext;
import io.logshelf.cli.syntax.HiveParser.ConditionContext;
import io.logshelf.cli.syntax.HiveParser.ConstantContext;
import io.logshelf.cli.syntax.HiveParser.ListedContext;
import io.logshelf.cli.syntax.HiveParser.NameContext;
import io.logshelf.cli.syntax.HiveParser.PartitionContext;
import io.logshelf.cli.syntax.HiveParser.PartitionTermContext;
import io.logshelf.cli.syntax.HiveParser.RangedContext;
import io.logshelf.cli.syntax.SqlException;
import io.logshelf.writer.file.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Chooses partitions by a full, partial or compared key. Values are compared in their column's
 * type. The default partition matches only {@code =} with NULL or its marker, and IS NULL.
 *
 * @param prefix that all matches share, which spares a visit to the other partitions
 */
record PartitionFilter(Table table, PartitionKey prefix, Predicate<PartitionKey> test) {
  /** Without a clause, all partitions match; without a value, all of that column's. */
  static PartitionFilter of(Table table, @Nullable PartitionContext clause) {
    List<Predicate<PartitionKey>> tests = new ArrayList<>();
    Map<Integer, ConstantContext> equalTo = new HashMap<>();
    for (PartitionTermContext term :
        clause == null ? List.<PartitionTermContext>of() : clause.partitionTerm()) {
      if (term.condition() != null) {
        tests.add(test(table, term.condition(), true));
        continue;
      }
      int index = Columns.partitionIndexOf(table, term.name());
      if (term.constant() != null) {
        int operator = term.operator().getStart().getType();
        tests.add(comparison(table, term.name(), operator, term.constant()));
        if (operator == HiveLexer.EQUAL) {
          equalTo.put(index, term.constant());
        }
      }
    }
    PartitionKey prefix = PartitionKey.ROOT;
    while (equalTo.containsKey(prefix.depth())) {
      Column column = table.partitionColumns().get(prefix.depth());
      prefix = prefix.child(Constants.value(column, equalTo.get(prefix.depth())));
    }
    return new PartitionFilter(table, prefix, key -> tests.stream().allMatch(t -> t.test(key)));
  }

  PartitionFilter where(ConditionContext condition) {
    return new PartitionFilter(table, prefix, test.and(test(table, condition, true)));
  }

  List<Partition> matches(CatalogView view) {
    return among(view.partitions(table, prefix));
  }

  List<Partition> among(List<Partition> partitions) {
    return partitions.stream().filter(partition -> test.test(partition.key())).toList();
  }

  /** The matches, or an error if the clause has none. */
  static List<Partition> existing(
      Table table, @Nullable PartitionContext clause, CatalogView view) {
    List<Partition> matches = of(table, clause).matches(view);
    if (matches.isEmpty() && clause != null) {
      throw noMatch(table, clause);
    }
    return matches;
  }

  static SqlException noMatch(Table table, PartitionContext clause) {
    return Clauses.error(
        clause,
        "table %s has no such partition; SHOW PARTITIONS lists them".formatted(table.name()));
  }

  /** The keys for which the condition has the wanted outcome. For some it has neither, but NULL. */
  private static Predicate<PartitionKey> test(
      Table table, ConditionContext condition, boolean wanted) {
    boolean outcome = wanted == (condition.getToken(HiveParser.NOT, 0) == null);
    List<Predicate<PartitionKey>> parts =
        condition.getRuleContexts(ConditionContext.class).stream()
            .map(part -> test(table, part, outcome))
            .toList();
    if (!parts.isEmpty()) {
      return (condition instanceof BothContext) == outcome
          ? key -> parts.stream().allMatch(part -> part.test(key))
          : key -> parts.stream().anyMatch(part -> part.test(key));
    }
    NameContext name = condition.getRuleContext(NameContext.class, 0);
    int index = Columns.partitionIndexOf(table, name);
    Predicate<PartitionKey> isNull = key -> key.value(index) == null;
    Predicate<PartitionKey> plain = isNull;
    if (condition instanceof ComparedContext compared) {
      int operator =
          compared.LIKE() == null ? compared.operator().getStart().getType() : HiveParser.LIKE;
      plain = comparison(table, name, operator, compared.constant());
    } else if (condition instanceof ListedContext listed) {
      List<Predicate<PartitionKey>> choices =
          listed.constant().stream()
              .map(constant -> comparison(table, name, HiveLexer.EQUAL, constant))
              .toList();
      plain = key -> choices.stream().anyMatch(choice -> choice.test(key));
    } else if (condition instanceof RangedContext range) {
      plain =
          comparison(table, name, HiveLexer.GREATER_OR_EQUAL, range.constant(0))
              .and(comparison(table, name, HiveLexer.LESS_OR_EQUAL, range.constant(1)));
    }
    return outcome ? plain : plain.or(isNull).negate();
  }

  private static Predicate<PartitionKey> comparison(
      Table table, NameContext name, int operator, ConstantContext constant) {
    int index = Columns.partitionIndexOf(table, name);
    Column column = table.partitionColumns().get(index);
    String given =
        operator == HiveParser.LIKE ? Constants.text(constant) : Constants.value(column, constant);
    if (given == null) {
      if (operator != HiveLexer.EQUAL && operator != HiveLexer.NOT_EQUAL) {
        throw Clauses.error(constant, "the default partition is compared only with = or !=");
      }
      return key -> (key.value(index) == null) == (operator == HiveLexer.EQUAL);
    }
    Predicate<String> test =
        operator == HiveParser.LIKE
            ? Wildcards.like(given)
            : ordered(operator, given, Constants.order(column.type()));
    boolean namesPartition =
        operator == HiveLexer.EQUAL && constant.getParent() instanceof PartitionTermContext;
    boolean ambiguous =
        column.type().isText()
            && constant.number != null
            && !namesPartition
            && operator != HiveParser.LIKE;
    Predicate<String> checked = ambiguous ? agreeing(test, operator, given, constant) : test;
    return key -> key.value(index) != null && checked.test(key.value(index));
  }

  private static Predicate<String> ordered(int operator, String given, Comparator<String> order) {
    return switch (operator) {
      case HiveLexer.EQUAL -> value -> order.compare(value, given) == 0;
      case HiveLexer.NOT_EQUAL -> value -> order.compare(value, given) != 0;
      case HiveLexer.LESS -> value -> order.compare(value, given) < 0;
      case HiveLexer.LESS_OR_EQUAL -> value -> order.compare(value, given) <= 0;
      case HiveLexer.GREATER -> value -> order.compare(value, given) > 0;
      default -> value -> order.compare(value, given) >= 0;
    };
  }

  /** As text, {@code day < 5} matches 01 to 31, where SELECT would have shown only 01 to 04. */
  private static Predicate<String> agreeing(
      Predicate<String> asText, int operator, String given, ConstantContext constant) {
    Predicate<String> asNumber = ordered(operator, given, Constants.order(Simple.DOUBLE));
    return value -> {
      boolean matches = asText.test(value);
      if (Values.parse(Simple.DOUBLE, value) != null && asNumber.test(value) != matches) {
        throw Clauses.error(
            constant,
            "this column is text, and its value '%s' compares otherwise as text than as a number; write the constant in quotes, with any leading zeros"
                .formatted(value));
      }
      return matches;
    };
  }
}
