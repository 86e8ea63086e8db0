# promtool test rules alerts-test.yml
rule_files:
  - alerts.yml

tests:
  - name: a writer that stays down
    interval: 1m
    input_series:
      - {series: 'up{job="logshelf"}', values: 1x5 0x10}
    alert_rule_test:
      - {alertname: LogshelfDown, eval_time: 9m}
      - alertname: LogshelfDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, job: logshelf}
            exp_annotations:
              summary: A writer is not running.
              action: Read its last log lines, and start it before Kafka's retention passes.

  - name: no writer at all
    interval: 1m
    input_series:
      - {series: 'up{job="other"}', values: 1x10}
    alert_rule_test:
      - {alertname: LogshelfDown, eval_time: 4m}
      - alertname: LogshelfDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, job: logshelf}
            exp_annotations:
              summary: A writer is not running.
              action: Read its last log lines, and start it before Kafka's retention passes.

  - name: a stalled writer
    interval: 1m
    input_series:
      - {series: 'logshelf_live{table="logs"}', values: 1x5 0x10}
    alert_rule_test:
      - {alertname: LogshelfStalled, eval_time: 9m}
      - alertname: LogshelfStalled
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, table: logs}
            exp_annotations:
              summary: Records wait for table logs, and none is stored.
              action: Ask /health/ready for the reason, read the log, and restart the writer.

  - name: a broker restart, then an outage
    interval: 1m
    input_series:
      - {series: 'logshelf_kafka_up{table="logs"}', values: 1 0 0 1 1 1 0x10}
    alert_rule_test:
      - {alertname: LogshelfKafkaUnreachable, eval_time: 6m}
      - alertname: LogshelfKafkaUnreachable
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, table: logs}
            exp_annotations:
              summary: Kafka does not answer the writer of table logs.
              action: Check the brokers, the network and the credentials. The writer resumes by itself.

  - name: a warehouse that stays away
    interval: 1m
    input_series:
      - {series: 'logshelf_warehouse_up{table="logs"}', values: 1x5 0x10}
    alert_rule_test:
      - {alertname: LogshelfWarehouseFailing, eval_time: 9m}
      - alertname: LogshelfWarehouseFailing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical, table: logs}
            exp_annotations:
              summary: Table logs cannot be written.
              action: Mend what the log names, such as a full disk. The writer resumes by itself.

  - name: lag beyond what the interval explains
    interval: 1m
    input_series:
      - {series: 'logshelf_lag_seconds{table="logs",partition="0"}', values: 0+60x40}
      - {series: 'logshelf_commit_interval_seconds{table="logs"}', values: 300x40}
    alert_rule_test:
      - {alertname: LogshelfLagging, eval_time: 25m}
      - alertname: LogshelfLagging
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: warning, table: logs}
            exp_annotations:
              summary: Table logs is over ten minutes behind Kafka.
              action: Give the writer more cores and --threads, or start another writer.

  - name: a gap under a running writer
    interval: 1m
    input_series:
      - {series: 'logshelf_offsets_lost_total{table="logs"}', values: 0x70 100x80}
    alert_rule_test:
      - {alertname: LogshelfOffsetsLost, eval_time: 65m}
      - alertname: LogshelfOffsetsLost
        eval_time: 75m
        exp_alerts:
          - exp_labels: {severity: critical, table: logs}
            exp_annotations:
              summary: Kafka deleted records before they reached table logs.
              action: The log names the offsets. Raise the topic's retention.
      - {alertname: LogshelfOffsetsLost, eval_time: 140m}

  - name: a gap before the first scrape
    interval: 1m
    input_series:
      - {series: 'logshelf_offsets_lost_total{table="logs"}', values: 100x10}
    alert_rule_test:
      - alertname: LogshelfOffsetsLost
        eval_time: 1m
        exp_alerts:
          - exp_labels: {severity: critical, table: logs}
            exp_annotations:
              summary: Kafka deleted records before they reached table logs.
              action: The log names the offsets. Raise the topic's retention.

  - name: a few rejected records, then many
    interval: 1m
    input_series:
      - {series: 'logshelf_events_stored_total{table="logs"}', values: 0+1000x80}
      - {series: 'logshelf_records_rejected_total{table="logs",reason="malformed"}', values: 0+1x40 40+100x40}
    alert_rule_test:
      - {alertname: LogshelfRejectingRecords, eval_time: 40m}
      - alertname: LogshelfRejectingRecords
        eval_time: 70m
        exp_alerts:
          - exp_labels: {severity: warning, table: logs}
            exp_annotations:
              summary: Over 1% of what is sent to table logs cannot be read.
              action: Query the table's _rejected table for the reasons, and mend the producer.

  - name: a disk that starts to fill
    interval: 1m
    input_series:
      - {series: 'logshelf_disk_free_bytes{table="logs"}', values: 900x360 900-2x300}
      - {series: 'logshelf_disk_size_bytes{table="logs"}', values: 1000x660}
    alert_rule_test:
      - {alertname: LogshelfDiskFilling, eval_time: 6h}
      - alertname: LogshelfDiskFilling
        eval_time: 10h
        exp_alerts:
          - exp_labels: {severity: warning, table: logs}
            exp_annotations:
              summary: The disk of table logs is nearly full, or will be within a day.
              action: Grow the volume, or set a retention on the table.
