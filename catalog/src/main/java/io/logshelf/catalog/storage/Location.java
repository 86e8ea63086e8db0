package io.logshelf.catalog.storage;

import io.logshelf.catalog.LogshelfException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/**
 * An absolute place on some storage. Unlike a URI it is never percent-decoded, because partition
 * folders hold literal percent signs.
 *
 * @param scheme in lower case; {@code file} for local disk
 * @param authority a bucket or a name node; empty for local disk
 * @param path starts with a slash, and has no trailing slash and no {@code .} or {@code ..}
 */
public record Location(String scheme, String authority, String path) {
  private static final String LOCAL = "file";
  private static final String S3 = "s3";

  public Location {
    scheme = scheme.toLowerCase(Locale.ROOT);
    // Hadoop's names for it.
    scheme = scheme.equals("s3a") || scheme.equals("s3n") ? S3 : scheme;
    path = normalized(path);
  }

  public static Location of(Path path) {
    return new Location(LOCAL, "", path.toAbsolutePath().toString());
  }

  /** Reads {@code scheme://authority/path} or a local path, relative to the working folder. */
  public static Location parse(String text) {
    if (text.indexOf('\0') >= 0) {
      throw new LogshelfException("A path cannot hold the character NUL");
    }
    int colon = schemeLength(text);
    if (colon < 0) {
      return of(Path.of(text));
    }
    String scheme = text.substring(0, colon);
    // Messages and the journal repeat locations. A secret key may itself hold slashes.
    if (text.substring(colon + 1).matches("(?s)//([^/]*|[^/:]*:(?!\\d+/).*)@.*")) {
      throw new LogshelfException(
          "A location cannot hold a user name or a key before '@'; give credentials in the environment");
    }
    if (!text.startsWith("//", colon + 1)) {
      return new Location(scheme, "", text.substring(colon + 1));
    }
    int slash = text.indexOf('/', colon + 3);
    return slash < 0
        ? new Location(scheme, text.substring(colon + 3), "/")
        : new Location(scheme, text.substring(colon + 3, slash), text.substring(slash));
  }

  /** The place that the text names: itself if it is absolute, else relative to this folder. */
  public Location resolve(String text) {
    return text.startsWith("/") || schemeLength(text) >= 0 ? parse(text) : child(text);
  }

  /** The place under this folder at a relative path. */
  public Location child(String relativePath) {
    return new Location(scheme, authority, path + "/" + relativePath);
  }

  public Location parent() {
    return new Location(scheme, authority, path.substring(0, path.lastIndexOf('/')));
  }

  public String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** Whether the other place is this folder or lies under it. */
  public boolean contains(Location other) {
    return sameStoreAs(other)
        && other.path.startsWith(path)
        && (path.length() == 1
            || other.path.length() == path.length()
            || other.path.charAt(path.length()) == '/');
  }

  public boolean sameStoreAs(Location other) {
    return scheme.equals(other.scheme) && authority.equals(other.authority);
  }

  /** The inverse of {@link #resolve}: relative if the other lies in this folder, else absolute. */
  public String relativize(Location other) {
    if (!contains(other)) {
      return other.toString();
    }
    String rest = other.path.substring(path.length());
    return rest.startsWith("/") ? rest.substring(1) : rest;
  }

  public boolean isLocal() {
    return scheme.equals(LOCAL);
  }

  /** Whether each request costs money, and folders are only implied by the files in them. */
  public boolean isS3() {
    return scheme.equals(S3);
  }

  public boolean isHdfs() {
    return scheme.equals("hdfs");
  }

  public Path toPath() {
    if (!isLocal()) {
      throw new IllegalStateException(this + " is not on local disk");
    }
    return Path.of(path);
  }

  @Override
  public String toString() {
    return isLocal() ? path : scheme + "://" + authority + path;
  }

  private static int schemeLength(String text) {
    int length = 0;
    while (length < text.length() && Character.isLetterOrDigit(text.charAt(length))) {
      length++;
    }
    return length > 1 && text.startsWith(":/", length) ? length : -1;
  }

  private static String normalized(String path) {
    if (path.startsWith("/")
        && !path.endsWith("/")
        && !path.contains("//")
        && !path.contains("/.")) {
      return path;
    }
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.add(name);
      }
    }
    return "/" + String.join("/", names);
  }
}
