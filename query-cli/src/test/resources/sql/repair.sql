CREATE TABLE t (a INT) PARTITIONED BY (p STRING, n INT);
INSERT INTO t VALUES (1, 'old', 1);
@write warehouse/t/p=x%3Ay/n=04/data '2\n'
@write warehouse/t/P=up/n=__HIVE_DEFAULT_PARTITION__/data '3\n'
@write warehouse/t/_tmp/junk '9\n'
dfs -mkdir -p t/p=empty/n=1;
MSCK TABLE t;
= Partitions not in metastore: | t:p=empty/n=1 | t:p=up/n=__HIVE_DEFAULT_PARTITION__ | t:p=x%3Ay/n=4
SELECT a FROM t;
= 1
MSCK REPAIR TABLE t;
~ Repair: Added partition to metastore t:p=x%3Ay/n=4
SELECT * FROM t;
= 1 | old | 1
= 2 | x:y | 4
= 3 | up | NULL
MSCK REPAIR TABLE t;

@remove warehouse/t/p=old
MSCK REPAIR TABLE t;
= Partitions missing from filesystem: | t:p=old/n=1
MSCK REPAIR TABLE t DROP PARTITIONS;
= Partitions missing from filesystem: | t:p=old/n=1
= Repair: Dropped partition from metastore hive.default.t:p=old/n=1

@write warehouse/t/p=z/n=four/data '4\n'
MSCK REPAIR TABLE t;
! n=four is not a folder named n=<int>
@write warehouse/t/p=z/n=5/data '5\n'
SET hive.msck.path.validation=skip;
ALTER TABLE t RECOVER PARTITIONS;
~ Added partition to metastore t:p=z/n=5

-- REFRESH sees files that came, changed and went.
@write warehouse/t/p=empty/n=1/new '6\n'
@write warehouse/t/p=z/n=5/data '50\n51\n'
@remove warehouse/t/P=up/n=__HIVE_DEFAULT_PARTITION__/data
REFRESH t;
~ adopted 2 files, and forgot 1
SELECT a FROM t;
= 2
= 6
= 50
= 51

-- An overwrite also takes the files that were never adopted, so that none comes back.
@write warehouse/t/p=z/n=5/stray '7\n'
INSERT OVERWRITE TABLE t PARTITION (p='z', n=5) VALUES (8);
REFRESH t PARTITION (p='z', n=5);
SELECT a FROM t WHERE p = 'z';
= 8

@write local.txt '9\n'
dfs -put ${dir}/local.txt t/p=put/n=1/;
dfs -put ${dir}/local.txt t/p=put/n=1;
! already exists
dfs -ls t/p=put/*;
~ /warehouse/t/p=put/n=1/local.txt
ALTER TABLE t ADD PARTITION (p='put', n=1);
SELECT a FROM t WHERE p = 'put';
= 9
dfs -mkdir ../outside;
! outside the warehouse
dfs -put ${dir}/local.txt _logshelf/journal;
! the catalog's own folder
dfs -rm -r t;
! dfs -rm -r is not supported
