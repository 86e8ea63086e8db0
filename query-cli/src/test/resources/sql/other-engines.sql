CREATE TABLE logs (ts TIMESTAMP, `odd "name` ARRAY<STRUCT<x:FLOAT>> COMMENT 'it''s odd') PARTITIONED BY (host STRING)
STORED AS PARQUET TBLPROPERTIES ('external.table.purge'='true');
ALTER TABLE logs ADD PARTITION (host='a') PARTITION (host='b') LOCATION '${dir}/elsewhere';
SHOW CREATE TABLE logs FOR HIVE;
= CREATE EXTERNAL TABLE `logs` (
= `ts` timestamp,
= `odd "name` array<struct<`x`:float>> COMMENT 'it\'s odd')
= PARTITIONED BY (
= `host` string)
= STORED AS PARQUET
= LOCATION 'file://${dir}/warehouse/logs';
= ALTER TABLE `logs` ADD IF NOT EXISTS PARTITION (`host`='b') LOCATION 'file://${dir}/elsewhere';
= SET hive.msck.path.validation=skip;
= MSCK REPAIR TABLE `logs`;
SHOW CREATE TABLE logs FOR TRINO;
= CREATE TABLE hive."default"."logs" (
= "ts" timestamp,
= "odd ""name" array(row("x" real)) COMMENT 'it''s odd',
= "host" varchar)
= WITH (
= external_location = 'file://${dir}/warehouse/logs',
= format = 'PARQUET',
= partitioned_by = ARRAY['host']);
= CALL hive.system.register_partition('default', 'logs', ARRAY['host'], ARRAY['b'], 'file://${dir}/elsewhere');
= CALL hive.system.sync_partition_metadata('default', 'logs', 'FULL');
CREATE TABLE plain (a INT, b STRING) CLUSTERED BY (a) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t';
SHOW CREATE TABLE plain FOR TRINO;
~ textfile_field_separator = U&'\0009'
~ bucket_count = 2
SHOW CREATE TABLE plain FOR ATHENA;
~ Athena reads only S3
SHOW CREATE TABLE plain FOR oracle;
! TRINO or ATHENA
