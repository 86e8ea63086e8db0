package io.logshelf.writer.event;

import io.logshelf.writer.event.Field.Kind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads a line of text as an event: syslog, as in RFC 5424 and 3164 or rsyslog's files, and
 * Logstash's plain lines. Any other line is the message, whole, and may start with its time.
 */
final class TextEvents {
  private static final List<String> SEVERITIES =
      List.of("emerg", "alert", "crit", "err", "warning", "notice", "info", "debug");
  private static final List<String> FACILITIES =
      List.of(
          "kern user mail daemon auth syslog lpr news uucp cron authpriv ftp ntp audit alert clock local0 local1 local2 local3 local4 local5 local6 local7"
              .split(" "));
  private static final String NIL = "-";
  private static final char BYTE_ORDER_MARK = 0xFEFF;
  private static final int MAX_TAG_LENGTH = 128;

  /** Words that follow the time in applications' own lines, where syslog has the host. */
  private static final Pattern LEVEL =
      Pattern.compile(
          "(?i)trace|debug|info|notice|warn|warning|err|error|severe|crit|critical|fatal|stdout|stderr");

  /** With no tag after it, a word is taken for a host only if it has a digit, a dot or a hyphen. */
  private static final Pattern LOGSTASH_HOST =
      Pattern.compile(
          "(?<name>localhost|(?=[^ ]{0,250}[\\d.-])[a-z][a-z\\d.-]{0,250}[a-z\\d]|\\d{1,3}(?:\\.\\d{1,3}){3}) "
              + "|\\{\"?(?:name|hostname|ip)\"?(?:=>|[=:])\"?(?<ecs>[\\w.:-]{1,255})\"?} "
              + "|%\\{host} ");

  private final FieldNames names;
  private final Event event;
  private final EventTimes times;
  private final TextCursor in = new TextCursor();

  TextEvents(FieldNames names, Event event, EventTimes times) {
    this.names = names;
    this.event = event;
    this.times = times;
  }

  /** Fills the event. */
  void read(String line, long recordMicros) {
    in.reset(line.toCharArray(), 0, line.length());
    int priority = in.take('<') ? in.number(1, 3) : -1;
    boolean isSyslog = priority >= 0 && priority < 8 * FACILITIES.size() && in.take('>');
    int start = isSyslog ? in.at : 0;
    restartAt(start);
    if (!(isSyslog && rfc5424())) {
      restartAt(start);
      if (!takeTime(recordMicros)) {
        in.at = start;
      } else if (isSyslog) {
        rfc3164();
      } else if (!fileHeader(line)) {
        in.at = start;
      }
    }
    if (isSyslog) {
      event.addText(names.of(Role.LEVEL), SEVERITIES.get(priority % 8));
      event.addText(names.of("facility"), FACILITIES.get(priority / 8));
    }
    event.add(names.of(Role.MESSAGE), Kind.TEXT, in.chars(), in.at, in.left());
  }

  /** Lets go of the last line. */
  void release() {
    in.reset(new char[0], 0, 0);
  }

  private void restartAt(int start) {
    event.clear();
    in.at = start;
  }

  private boolean rfc5424() {
    if (!in.take('1') || !in.take(' ')) {
      return false;
    }
    int start = in.at;
    if (TextCursor.isDigit(in.peek())) {
      in.token();
      addSince(start, names.of(Role.TIME));
    } else if (!in.take('-')) {
      return false;
    }
    return header(names.of(Role.HOST))
        && header(names.of("app"))
        && header(names.of("procid"))
        && header(names.of("msgid"))
        && structuredData();
  }

  private boolean header(FieldName name) {
    if (!in.take(' ')) {
      return false;
    }
    String value = in.token();
    if (!value.equals(NIL)) {
      event.addText(name, value);
    }
    return !value.isEmpty();
  }

  /** Kept as written. Senders that leave it out, dash and all, are forgiven. */
  private boolean structuredData() {
    in.take(' ');
    int start = in.at;
    if (in.peek() == '-' && (in.peek(1) == ' ' || in.left() == 1)) {
      in.at++;
    } else if (skipElements()) {
      addSince(start, names.of("structured_data"));
    } else {
      in.at = start;
    }
    in.take(' ');
    in.take(BYTE_ORDER_MARK);
    return true;
  }

  private boolean skipElements() {
    boolean quoted = false;
    boolean open = in.peek() == '[';
    while (open && in.left() > 0) {
      char c = in.peek();
      in.at += quoted && c == '\\' && in.left() > 1 ? 2 : 1;
      quoted ^= c == '"';
      if (c == ']' && !quoted && in.peek() != '[') {
        return true;
      }
    }
    return false;
  }

  private boolean takeTime(long recordMicros) {
    int start = in.at;
    boolean found =
        times.takeDateTime(in, recordMicros) != EventTimes.NONE
            && (in.left() == 0 || " :\t".indexOf(in.peek()) >= 0);
    if (found) {
      addSince(start, names.of(Role.TIME));
    }
    return found;
  }

  /** After the time come a host and a tag. Either may be missing. */
  private void rfc3164() {
    int hostStart = skipSeparator();
    if (tag()) {
      return;
    }
    String host = in.token();
    in.take(' ');
    if (isHostName(host)) {
      tag();
      event.addText(names.of(Role.HOST), host);
    } else {
      in.at = hostStart;
    }
  }

  /**
   * Takes what follows the time that starts a line of rsyslog's files or of Logstash. Returns false
   * for an application's own line.
   */
  private boolean fileHeader(String line) {
    boolean namesMonth = Character.isLetter(line.charAt(0));
    boolean timeIsOneWord = line.lastIndexOf(' ', in.at - 1) < 0;
    boolean utc = in.peek(-1) == 'Z';
    int hostStart = skipSeparator();
    String host = in.token();
    in.take(' ');
    boolean mayBeHost =
        (namesMonth || timeIsOneWord) && isHostName(host) && !LEVEL.matcher(host).matches();
    if (mayBeHost && (tag() || namesMonth)) {
      event.addText(names.of(Role.HOST), host);
      return true;
    }
    return utc && logstashHost(line, hostStart);
  }

  /** Returns where the word after the time starts. */
  private int skipSeparator() {
    in.take(':');
    in.skipSpaces();
    return in.at;
  }

  private boolean logstashHost(String line, int start) {
    Matcher host = LOGSTASH_HOST.matcher(line).region(start, line.length());
    if (!host.lookingAt()) {
      return false;
    }
    String name = host.group("name") != null ? host.group("name") : host.group("ecs");
    if (name != null) {
      event.addText(names.of(Role.HOST), name);
    }
    in.at = host.end();
    return true;
  }

  private static boolean isHostName(String word) {
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (!Character.isLetterOrDigit(c) && (i == 0 ? ":" : ".-_:").indexOf(c) < 0) {
        return false;
      }
    }
    return !word.isEmpty() && !word.endsWith(":");
  }

  /** Takes {@code app[41]: } or {@code app: }, or nothing. */
  private boolean tag() {
    int length = 0;
    int bracket = -1;
    for (; length < MAX_TAG_LENGTH && length < in.left() && in.peek(length) != ' '; length++) {
      bracket = bracket < 0 && in.peek(length) == '[' ? length : bracket;
    }
    if (length < 2
        || in.peek(length - 1) != ':'
        || bracket == 0
        || (bracket > 0 && in.peek(length - 2) != ']')) {
      return false;
    }
    event.add(names.of("app"), Kind.TEXT, in.chars(), in.at, bracket < 0 ? length - 1 : bracket);
    if (bracket > 0) {
      event.add(
          names.of("procid"), Kind.TEXT, in.chars(), in.at + bracket + 1, length - bracket - 3);
    }
    in.at += length;
    in.take(' ');
    return true;
  }

  private void addSince(int start, FieldName name) {
    event.add(name, Kind.TEXT, in.chars(), start, in.at - start);
  }
}
