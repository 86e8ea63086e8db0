package io.logshelf.cli.terminal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A standard stream. {@link System#console} cannot tell what each of them is connected to. */
enum Descriptor {
  INPUT(0),
  OUTPUT(1),
  ERROR(2);

  private static final int TYPE_BITS = 0xF000;
  private static final int PIPE = 0x1000;
  private static final int CHARACTER_DEVICE = 0x2000;
  private static final int SOCKET = 0xC000;

  private final int number;

  Descriptor(int number) {
    this.number = number;
  }

  boolean isTerminal() {
    return type() == CHARACTER_DEVICE
        && attribute(path(), "unix:rdev") != attribute(Path.of("/dev/null"), "unix:rdev");
  }

  boolean isPipe() {
    int type = type();
    return type == PIPE || type == SOCKET;
  }

  private int type() {
    return (int) attribute(path(), "unix:mode") & TYPE_BITS;
  }

  private Path path() {
    return Path.of("/dev/fd/" + number);
  }

  private static long attribute(Path path, String name) {
    try {
      return ((Number) Files.getAttribute(path, name)).longValue();
    } catch (IOException | UnsupportedOperationException closedOrNotUnix) {
      return 0;
    }
  }
}
