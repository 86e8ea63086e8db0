package io.logshelf.cli.query;

import java.util.List;
import java.util.Random;

/** A condition on {@link PruningPropertyTest}'s table, written by hand for both engines. */
record RandomCondition(String hive, String duck) {
  static final List<String> TEXTS =
      List.of(
          "a",
          "ab",
          "b",
          "B",
          "01",
          "1",
          "10",
          "9",
          "x/y=z",
          "é",
          "\uFF5E",
          "😀",
          "m".repeat(300) + "a",
          "m".repeat(300) + "b");

  private static final List<String> COMPARISONS =
      List.of("=", "<>", "<", "<=", ">", ">=", "=", "=");

  static RandomCondition of(Random random, int depth) {
    int shape = depth == 0 ? 0 : random.nextInt(6);
    if (shape <= 1) {
      return leaf(random);
    }
    RandomCondition left = of(random, depth - 1);
    if (shape == 2) {
      return new RandomCondition("(NOT " + left.hive + ")", "(NOT " + left.duck + ")");
    }
    RandomCondition right = of(random, depth - 1);
    String junction = shape == 3 ? " OR " : " AND ";
    return new RandomCondition(
        "(" + left.hive + junction + right.hive + ")",
        "(" + left.duck + junction + right.duck + ")");
  }

  static <T> T pick(Random random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static RandomCondition leaf(Random random) {
    String operator = " " + pick(random, COMPARISONS) + " ";
    String text = pick(random, List.of("s", "p"));
    String number = pick(random, List.of("k", "n", "w"));
    String column = pick(random, List.of("ts", "s", "p", "k", "n", "w", "dt", "late", "flag"));
    String day = "'2026-03-0" + (1 + random.nextInt(5));
    String time =
        day + " " + pick(random, List.of("00:00:00", "06:00:00", "23:59:59.999999")) + "'";
    int integer = random.nextInt(12) - 2;
    return switch (random.nextInt(19)) {
      case 0, 1 -> same(text + operator + quoted(random));
      case 2, 3 -> same(number + operator + integer);
      case 4 -> same(number + operator + integer + pick(random, List.of(".5", ".25e0")));
      case 5 -> same("ts" + operator + time);
      case 6 ->
          new RandomCondition(
              "to_date(ts)" + operator + day + "'", "CAST(ts AS DATE)" + operator + day + "'");
      case 7 ->
          same(
              pick(
                  random,
                  List.of(
                      "dt" + operator + day + "'",
                      "dt IN (DATE " + day + "', NULL)",
                      "day(dt)" + operator + "n")));
      case 8 -> same(column + pick(random, List.of(" IS NULL", " IS NOT NULL")));
      case 9 ->
          same(
              text
                  + pick(random, List.of(" IN (", " NOT IN (", " IN ('', "))
                  + quoted(random)
                  + ", "
                  + quoted(random)
                  + ")");
      case 10 ->
          same(
              number
                  + pick(random, List.of(" IN (", " NOT IN (", " IN (NULL, "))
                  + integer
                  + ", "
                  + random.nextInt(9)
                  + ")");
      case 11 -> same(number + " BETWEEN " + integer + " AND " + (integer + random.nextInt(4)));
      case 12 -> same(text + " LIKE '" + pick(random, List.of("a%", "%b", "_", "é%", "%/%")) + "'");
      case 13 ->
          new RandomCondition(
              text + operator + integer, "TRY_CAST(" + text + " AS DOUBLE)" + operator + integer);
      case 14 ->
          new RandomCondition("concat(p, n)" + operator + "'a1'", "p || n" + operator + "'a1'");
      case 15 ->
          new RandomCondition(
              number + " <=> " + integer, number + " IS NOT DISTINCT FROM " + integer);
      case 16 ->
          same(
              pick(
                  random,
                  List.of(
                      "flag",
                      "flag = false",
                      "late" + operator + integer,
                      "coalesce(n, 3)" + operator + integer)));
      case 17 ->
          new RandomCondition(text + " RLIKE '^(?!a)'", "NOT starts_with(" + text + ", 'a')");
      default ->
          same(
              pick(
                  random,
                  List.of(
                      "n + 1" + operator + integer,
                      integer + operator + "k",
                      "k" + operator + "n",
                      "CASE WHEN n > 1 THEN p ELSE 'a' END = 'a'")));
    };
  }

  private static String quoted(Random random) {
    return "'" + pick(random, TEXTS) + "'";
  }

  private static RandomCondition same(String condition) {
    return new RandomCondition(condition, condition);
  }
}
