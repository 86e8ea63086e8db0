package io.logshelf.cli.terminal;

/** Which of the standard streams a person is at. */
public interface Screen {
  /** Every stream is a pipe or a file. */
  Screen NONE = new Fixed(false, 80);

  boolean typesInput();

  boolean showsOutput();

  boolean showsErrors();

  /** In characters. */
  int width();

  /** A screen with all streams or none. */
  record Fixed(boolean attached, int width) implements Screen {
    @Override
    public boolean typesInput() {
      return attached;
    }

    @Override
    public boolean showsOutput() {
      return attached;
    }

    @Override
    public boolean showsErrors() {
      return attached;
    }
  }
}
