package io.logshelf.cli.dialect;

import java.util.List;

/**
 * SQL with holes: {@code $1} to {@code $9} for arguments, {@code $*} for all of them and, in an
 * aggregate, {@code $D} for DISTINCT and {@code $W} for FILTER and OVER. It is filled in one pass,
 * so that no argument is taken for a hole.
 */
final class Template {
  private Template() {}

  static String fill(String template, List<Value> arguments) {
    return fill(template, arguments, "", "");
  }

  static String fill(String template, List<Value> arguments, String distinct, String window) {
    StringBuilder sql = new StringBuilder();
    int from = 0;
    for (int hole = template.indexOf('$'); hole >= 0; hole = template.indexOf('$', from)) {
      char name = template.charAt(hole + 1);
      sql.append(template, from, hole)
          .append(
              switch (name) {
                case '*' -> Value.list(arguments);
                case 'D' -> distinct;
                case 'W' -> window;
                default -> arguments.get(name - '1').sql();
              });
      from = hole + 2;
    }
    return sql.append(template, from, template.length()).toString();
  }
}
