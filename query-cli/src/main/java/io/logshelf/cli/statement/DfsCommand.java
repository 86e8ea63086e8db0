package io.logshelf.cli.statement;

import io.logshelf.catalog.LogshelfException;
import io.logshelf.catalog.storage.Location;
import io.logshelf.catalog.storage.StoredObject;
import io.logshelf.catalog.table.Database;
import io.logshelf.cli.output.ResultColumn;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** The {@code dfs} command. It reaches only the warehouse, and never replaces or deletes a file. */
record DfsCommand(Session session) {
  private static final Pattern ARGUMENT = Pattern.compile("'([^']*)'|\"([^\"]*)\"|(\\S+)");
  private static final String USAGE =
      "dfs takes -ls [-R] [PATH...], -mkdir [-p] PATH..., -touchz PATH... or -put FILE... PATH";

  void run(String line) {
    List<String> words =
        ARGUMENT
            .matcher(line)
            .results()
            .map(word -> word.group(word.group(1) != null ? 1 : word.group(2) != null ? 2 : 3))
            .toList();
    String command =
        String.join(" ", words.stream().takeWhile(word -> word.startsWith("-")).toList());
    List<String> paths = words.stream().dropWhile(word -> word.startsWith("-")).toList();
    try {
      switch (command) {
        case "-ls" -> list(paths, 1);
        case "-ls -R", "-lsr" -> list(paths, Integer.MAX_VALUE);
        case "-mkdir", "-mkdir -p" -> {
          for (Location folder : places(paths)) {
            session.storage().createFolder(folder);
          }
        }
        case "-touchz" -> {
          for (Location file : places(paths)) {
            session.storage().createIfAbsent(file, new byte[0]);
          }
        }
        case "-put", "-copyFromLocal" -> put(paths);
        default ->
            throw new LogshelfException(
                command.isEmpty()
                    ? USAGE
                    : "dfs %s is not supported; %s".formatted(command, USAGE));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void list(List<String> paths, int depth) {
    List<List<Object>> rows = new ArrayList<>();
    for (String path : paths.isEmpty() ? List.of("") : paths) {
      for (StoredObject match : existing(inWarehouse(path))) {
        if (match.isFolder()) {
          listFolder(match.location(), depth, rows);
        } else {
          rows.add(row(match));
        }
      }
    }
    session
        .output()
        .print(
            List.of(
                ResultColumn.text("type"),
                ResultColumn.number("size"),
                ResultColumn.text("modified"),
                ResultColumn.text("path")),
            rows);
  }

  private void listFolder(Location folder, int depth, List<List<Object>> rows) {
    for (StoredObject entry : Folders.list(session, folder)) {
      if (!Ownership.isInCatalog(session, entry.location())) {
        rows.add(row(entry));
        if (entry.isFolder() && depth > 1) {
          listFolder(entry.location(), depth - 1, rows);
        }
      }
    }
  }

  private static List<Object> row(StoredObject entry) {
    return entry.isFolder()
        ? List.of("folder", 0, "", entry.location().toString())
        : List.of(
            "file",
            entry.sizeBytes(),
            entry.modifiedAt().truncatedTo(ChronoUnit.SECONDS).toString(),
            entry.location().toString());
  }

  private void put(List<String> paths) throws IOException {
    if (paths.size() < 2) {
      throw new LogshelfException(USAGE);
    }
    List<StoredObject> sources = new ArrayList<>();
    for (String path : paths.subList(0, paths.size() - 1)) {
      sources.addAll(existing(Location.parse(path)));
    }
    String last = paths.get(paths.size() - 1);
    Location target = inWarehouse(last);
    boolean intoFolder =
        sources.size() > 1
            || last.endsWith("/")
            || Folders.stat(session, target).filter(StoredObject::isFolder).isPresent();
    Map<Location, Location> sourceByTarget = new LinkedHashMap<>();
    for (StoredObject source : sources) {
      plan(source, intoFolder ? target.child(source.location().name()) : target, sourceByTarget);
    }
    // The journal comes first: data files without one look like a warehouse that has lost it.
    session.change(
        "dfs -put",
        transaction -> {
          if (transaction.version() == 0) {
            transaction.putDatabase(Database.DEFAULT);
          }
        });
    for (Map.Entry<Location, Location> copy : sourceByTarget.entrySet()) {
      copy(copy.getValue(), copy.getKey());
    }
  }

  private void plan(StoredObject source, Location target, Map<Location, Location> sourceByTarget) {
    if (source.isFolder()) {
      for (StoredObject child : Folders.list(session, source.location())) {
        plan(child, target.child(child.location().name()), sourceByTarget);
      }
    } else if (Folders.stat(session, inWarehouse(target.toString())).isPresent()
        || sourceByTarget.put(target, source.location()) != null) {
      throw new LogshelfException(target + " already exists");
    }
  }

  /** Through a hidden name, so that no query or REFRESH meets half a file. */
  private void copy(Location source, Location target) throws IOException {
    Path scratch = Files.createDirectories(session.catalog().context().scratchFolder());
    Path local = Files.createTempFile(scratch, "put", null);
    try {
      session.storage().download(source, local);
      Location hidden = target.parent().child("." + UUID.randomUUID() + ".copying");
      session.storage().put(local, hidden);
      session.storage().move(hidden, target);
      session.storage().sync(target.parent());
    } finally {
      Files.deleteIfExists(local);
    }
  }

  private List<StoredObject> existing(Location pattern) {
    List<StoredObject> matches = Folders.matching(session, pattern);
    if (matches.isEmpty()) {
      throw new LogshelfException(pattern + ": no such file or folder");
    }
    return matches;
  }

  private List<Location> places(List<String> paths) {
    if (paths.isEmpty()) {
      throw new LogshelfException(USAGE);
    }
    return paths.stream().map(this::inWarehouse).toList();
  }

  private Location inWarehouse(String path) {
    Location place =
        Ownership.outsideCatalog(session, Folders.typed(session.catalog().location(), path));
    if (!session.catalog().location().contains(place)) {
      throw new LogshelfException(
          "%s is outside the warehouse; dfs reaches only %s, where relative paths start"
              .formatted(path, session.catalog().location()));
    }
    return place;
  }
}
