package io.logshelf.catalog.position;

import java.time.Instant;

/**
 * How far a source is stored.
 *
 * @param nextOffset the first offset that is not stored yet
 */
public record Position(Source source, long nextOffset, Instant movedAt) {}
