-- Conditions choose the partitions that SELECT would, and never the default one by a comparison.
CREATE TABLE t (id INT) PARTITIONED BY (y INT, d STRING);
INSERT INTO t PARTITION (y, d) [SHUFFLE] VALUES (1, 1, '01'), (2, 2, '02'), (3, 3, '13'), (4, NULL, '01'), (5, 5, NULL);
SHOW PARTITIONS t WHERE NOT (y < 3 OR d LIKE '1%');
SHOW PARTITIONS t WHERE NOT (y < 3 AND d NOT LIKE '%2');
= y=2/d=02
= y=3/d=13
= y=5/d=__HIVE_DEFAULT_PARTITION__
SHOW PARTITIONS t WHERE NOT y IS NOT NULL;
= y=__HIVE_DEFAULT_PARTITION__/d=01
ALTER TABLE t DROP PARTITION (d NOT IN (1, 2));
! compares otherwise as text than as a number
ALTER TABLE t DROP PARTITION (NOT d = 1);
! compares otherwise as text than as a number
ALTER TABLE t DROP PARTITION (y BETWEEN 1 AND 2, d IN ('02', '13'));
ALTER TABLE t DROP PARTITION (y = 3 OR d IS NULL);
SELECT id FROM t;
= 1
= 4
ALTER TABLE t ADD PARTITION (y IN (1, 2), d='x');
! only = can be used here

-- Hive and Impala disagree on which value goes to which column.
INSERT INTO t PARTITION (d, y) VALUES (6, '7', 8);
! in the table's order: y, d
INSERT INTO t PARTITION (d, y) (id, d, y) VALUES (6, '7', 8);
SELECT y, d FROM t WHERE id = 6;
= 8 | 7

@write warehouse/t/y=8/d=7/by-hand '9\n'
INVALIDATE METADATA;
SELECT id FROM t WHERE y = 8;
= 6
= 9
SHOW TABLE STATS t;
! SHOW TABLE STATS is not supported
dfs -mkdir ${hiveconf:hive.metastore.warehouse.dir}/t/y=9/d=a;
MSCK TABLE t;
~ t:y=9/d=a
ALTER TABLE t SET LOCATION 'elsewhere';
! SET LOCATION of a table is not supported
ALTER TABLE t PARTITION (y=8, d='7') SET TBLPROPERTIES ('numRows'='2');
! SET TBLPROPERTIES of a partition is not supported
