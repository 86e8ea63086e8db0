package io.logshelf.catalog.partition;

/**
 * What a set of partitions holds.
 *
 * @param uncountedFiles files whose rows are not known, and so not in {@code rows}
 */
public record Totals(long partitions, long files, long rows, long sizeBytes, long uncountedFiles) {
  public static final Totals NONE = new Totals(0, 0, 0, 0, 0);
  public static final Totals EMPTY_PARTITION = new Totals(1, 0, 0, 0, 0);

  public static Totals of(FileContent file) {
    return file.hasRowCount()
        ? new Totals(0, 1, file.rows(), file.sizeBytes(), 0)
        : new Totals(0, 1, 0, file.sizeBytes(), 1);
  }

  public Totals plus(Totals other) {
    return new Totals(
        partitions + other.partitions,
        files + other.files,
        rows + other.rows,
        sizeBytes + other.sizeBytes,
        uncountedFiles + other.uncountedFiles);
  }

  public Totals negated() {
    return new Totals(-partitions, -files, -rows, -sizeBytes, -uncountedFiles);
  }
}
