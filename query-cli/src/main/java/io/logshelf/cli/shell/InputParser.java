package io.logshelf.cli.shell;

import io.logshelf.cli.script.Script;
import java.util.regex.Pattern;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.impl.DefaultParser;

/** Tells JLine where a name starts and ends, and that input goes on until a semicolon. */
final class InputParser extends DefaultParser {
  private static final Pattern NEEDS_NO_SEMICOLON = Pattern.compile("(?i)exit|quit|help");

  InputParser() {
    setEscapeChars(null);
    setQuoteChars(new char[0]);
  }

  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE
        && !Script.of(line).isComplete()
        && !NEEDS_NO_SEMICOLON.matcher(line.strip()).matches()) {
      throw new EOFError(-1, -1, "No semicolon yet");
    }
    return super.parse(line, cursor, context);
  }

  @Override
  public boolean isDelimiterChar(CharSequence buffer, int position) {
    char c = buffer.charAt(position);
    return c != '_' && !Character.isLetterOrDigit(c);
  }
}
