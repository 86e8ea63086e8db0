package io.logshelf.writer.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;

/** Tells what a record holds, and hands on each event in it. For one thread. */
final class RecordReader {
  private static final int ESCAPE = 0x1B;

  private final Event event = new Event();
  private final JsonEvents jsonEvents;
  private final OtlpEvents otlpEvents;
  private final TextEvents textEvents;
  private final Consumer<Event> sink;
  private final Consumer<Event> jsonSink = this::acceptJson;

  /** The sink must be done with an event when it returns. */
  RecordReader(Json json, FieldNames names, EventTimes times, Consumer<Event> sink) {
    this.jsonEvents = new JsonEvents(json, names, event);
    this.otlpEvents = new OtlpEvents(json, names);
    this.textEvents = new TextEvents(names, event, times);
    this.sink = sink;
  }

  /** Throws {@link Rejection}, perhaps after some events. */
  void read(byte[] value, long recordMicros) {
    Limits.check(value.length, Limits.RECORD_BYTES, "bytes");
    byte[] record = Utf8.repair(value);
    Limits.check(record.length, Limits.RECORD_BYTES, "bytes with U+FFFD for what is not UTF-8");
    int start = startsWithByteOrderMark(record) ? 3 : 0;
    int end = record.length;
    // GELF and some syslog senders end each message with NUL.
    while (end > start
        && (record[end - 1] == '\n' || record[end - 1] == '\r' || record[end - 1] == 0)) {
      end--;
    }
    int first = skipBlanks(record, start, end);
    if (first < end && startsAsJson(record, first, end)) {
      readJson(record, first, end);
    } else if (startsAsMessagePack(value)
        || isBinary(record, start, end > start ? end : record.length)) {
      throw new Rejection(
          RejectReason.BINARY, "it is neither JSON nor UTF-8 text; have the producer send JSON");
    } else if (first < end) {
      textEvents.read(new String(record, start, end - start, UTF_8), recordMicros);
      sink.accept(event);
    }
  }

  /** Lets go of the last record. */
  void release() {
    event.release();
    otlpEvents.release();
    textEvents.release();
  }

  private void readJson(byte[] record, int start, int end) {
    try {
      jsonEvents.read(record, start, end, jsonSink);
    } catch (StreamConstraintsException e) {
      throw new Rejection(
          RejectReason.TOO_LARGE, e.getOriginalMessage().replaceFirst(", from `.*`", ""));
    } catch (JsonProcessingException e) {
      JsonLocation place = e.getLocation();
      throw new Rejection(
          RejectReason.MALFORMED,
          (place == null ? "" : "at byte " + (start + place.getByteOffset()) + ": ")
              + e.getOriginalMessage()
                  .replaceFirst(" \\((start marker|for \\w+ starting) at .*", ""));
    } catch (IOException notInMemory) {
      throw new UncheckedIOException(notInMemory);
    }
  }

  private void acceptJson(Event read) {
    if (!OtlpEvents.isBatch(read)) {
      sink.accept(read);
      return;
    }
    try {
      otlpEvents.read(read, sink);
    } catch (IOException e) {
      throw new Rejection(RejectReason.MALFORMED, "it is not OTLP: " + e.getMessage());
    }
  }

  /**
   * Many lines of text start with a bracket, so an array must start with an object, or be empty.
   */
  private static boolean startsAsJson(byte[] record, int first, int end) {
    if (record[first] != '[') {
      return record[first] == '{';
    }
    int second = skipBlanks(record, first + 1, end);
    return second < end && (record[second] == '{' || (record[second] == ']' && second == end - 1));
  }

  /** Text may hold a stray control character or bad byte. Avro, protobuf and gzip hold more. */
  private static boolean isBinary(byte[] record, int start, int end) {
    int controls = 0;
    boolean repaired = false;
    for (int i = start; i < end; i++) {
      byte each = record[i];
      if (each == 0) {
        return true;
      }
      controls += (each & 0xE0) == 0 && (each < '\t' || each > '\r') && each != ESCAPE ? 1 : 0;
      repaired |=
          each == (byte) 0xEF
              && i + 2 < end
              && record[i + 1] == (byte) 0xBF
              && record[i + 2] == (byte) 0xBD;
    }
    return controls > 0 && (repaired || ((record[start] & 0xE0) == 0 && record[start] != ESCAPE));
  }

  /** MessagePack may hold no control byte. It starts with the sizes of a map and of a short key. */
  private static boolean startsAsMessagePack(byte[] value) {
    return value.length > 2
        && (value[0] & 0xF0) == 0x80
        && (value[1] & 0xE0) == 0xA0
        && value[2] >= '@';
  }

  private static int skipBlanks(byte[] record, int start, int end) {
    int at = start;
    while (at < end
        && (record[at] == ' ' || record[at] == '\t' || record[at] == '\n' || record[at] == '\r')) {
      at++;
    }
    return at;
  }

  private static boolean startsWithByteOrderMark(byte[] record) {
    return record.length >= 3
        && record[0] == (byte) 0xEF
        && record[1] == (byte) 0xBB
        && record[2] == (byte) 0xBF;
  }
}
