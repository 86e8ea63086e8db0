# The rules expect the scrape job to be named logshelf.
groups:
  - name: logshelf
    rules:
      - alert: LogshelfDown
        expr: up{job="logshelf"} == 0 or absent(up{job="logshelf"})
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: A writer is not running.
          action: Read its last log lines, and start it before Kafka's retention passes.

      - alert: LogshelfStalled
        expr: logshelf_live == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Records wait for table {{ $labels.table }}, and none is stored."
          action: Ask /health/ready for the reason, read the log, and restart the writer.

      - alert: LogshelfKafkaUnreachable
        expr: logshelf_kafka_up == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Kafka does not answer the writer of table {{ $labels.table }}."
          action: Check the brokers, the network and the credentials. The writer resumes by itself.

      - alert: LogshelfWarehouseFailing
        expr: logshelf_warehouse_up == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Table {{ $labels.table }} cannot be written."
          action: Mend what the log names, such as a full disk. The writer resumes by itself.

      - alert: LogshelfLagging
        expr: >
          max by (table) (logshelf_lag_seconds)
            > 600 + 2 * max by (table) (logshelf_commit_interval_seconds)
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Table {{ $labels.table }} is over ten minutes behind Kafka."
          action: Give the writer more cores and --threads, or start another writer.

      # A writer meets a gap as it starts, before its first scrape, which increase() would miss.
      - alert: LogshelfOffsetsLost
        expr: >
          logshelf_offsets_lost_total > 0
            unless logshelf_offsets_lost_total == logshelf_offsets_lost_total offset 1h
        labels:
          severity: critical
        annotations:
          summary: "Kafka deleted records before they reached table {{ $labels.table }}."
          action: The log names the offsets. Raise the topic's retention.

      - alert: LogshelfRejectingRecords
        expr: >
          sum by (table) (rate(logshelf_records_rejected_total[15m]))
            > 0.01 * sum by (table) (rate(logshelf_events_stored_total[15m]))
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "Over 1% of what is sent to table {{ $labels.table }} cannot be read."
          action: Query the table's _rejected table for the reasons, and mend the producer.

      - alert: LogshelfDiskFilling
        expr: >
          logshelf_disk_free_bytes < 0.05 * logshelf_disk_size_bytes
            or predict_linear(logshelf_disk_free_bytes[6h], 24 * 3600) < 0
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "The disk of table {{ $labels.table }} is nearly full, or will be within a day."
          action: Grow the volume, or set a retention on the table.
