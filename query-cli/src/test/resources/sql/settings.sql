SET hive.exec.max.dynamic.partitions;
= hive.exec.max.dynamic.partitions=1000
SET hive.exec.max.dynamic.partitions = many;
! give a whole number
SET hive.mapred.mode=strcit;
! give strict or nonstrict
SET hive.exec.parallel=true;
~ hive.exec.parallel does nothing here
SET hive.mapred.mode=strict
DROP TABLE t;
! is a semicolon missing
SET hivevar:who=O'Brien;
SET limit=3;
SELECT "${hivevar:who}", "${who}", ${hiveconf:limit}, '${jndi:ldap}';
= O'Brien | O'Brien | 3 | ${jndi:ldap}
RESET;
SET who;
= who=O'Brien
SELECT ${hiveconf:limit};
! ${hiveconf:limit} has no value
SET hive.cli.print.header=true;
SHOW DATABASES;
= database_name
= default
SET hive.default.fileformat=Parquet;
CREATE TABLE t (a INT);
SHOW CREATE TABLE t;
~ STORED AS PARQUET
ANALYZE TABLE t COMPUTE STATISTICS FOR COLUMNS a;
~ does nothing here
