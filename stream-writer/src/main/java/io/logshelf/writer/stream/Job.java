package io.logshelf.writer.stream;

import io.logshelf.catalog.Catalog;
import io.logshelf.writer.event.StreamTable;
import io.logshelf.writer.metrics.WriterMetrics;

/** What stays the same for as long as a writer runs. */
record Job(Catalog catalog, StreamTable table, Feed feed, Rolling rolling, WriterMetrics metrics) {}
