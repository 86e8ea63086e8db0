CREATE TABLE hits (url STRING) PARTITIONED BY (site STRING, n INT);
ALTER TABLE hits ADD PARTITION (site='a', n=2) PARTITION (n='010', site='a'), PARTITION (site='b/c:d', n=-1);
ALTER TABLE hits ADD PARTITION (site=007, n=30) PARTITION (site='z', n=NULL);
SHOW PARTITIONS hits;
= site=7/n=30
= site=a/n=10
= site=a/n=2
= site=b%2Fc%3Ad/n=-1
= site=z/n=__HIVE_DEFAULT_PARTITION__
SHOW PARTITIONS hits PARTITION (n=10);
= site=a/n=10
SHOW PARTITIONS hits WHERE n BETWEEN 2 AND 30 AND (site IN ('a', 'q') OR site LIKE '7%') ORDER BY n DESC LIMIT 2;
= site=7/n=30
= site=a/n=10
SHOW PARTITIONS hits WHERE n NOT IN (2, 10, 30);
= site=b%2Fc%3Ad/n=-1
SHOW PARTITIONS hits WHERE n IS NULL;
= site=z/n=__HIVE_DEFAULT_PARTITION__

-- One bad partition fails them all.
ALTER TABLE hits ADD PARTITION (site='new', n=1) PARTITION (site='a', n=2);
! partition site=a/n=2 already exists
SHOW PARTITIONS hits PARTITION (site='new');
ALTER TABLE hits ADD IF NOT EXISTS PARTITION (site='new', n=1) PARTITION (site='a', n=2);
~ Added 1 partition
ALTER TABLE hits ADD PARTITION (site='a');
! partition column n is missing
ALTER TABLE hits ADD PARTITION (site='a', n='x');
! 'x' is not a value of partition column n
ALTER TABLE hits ADD PARTITION (site='', n=1);
! cannot be empty
ALTER TABLE hits ADD PARTITION (site='a', m=1);
! m is not among hits's partition columns: site, n

-- Numbers are compared as numbers, and the default partition only by name.
INSERT INTO hits PARTITION (site='a', n=2) VALUES ('/x');
ALTER TABLE hits DROP PARTITION (n<4);
~ Dropped the partition site=a/n=2
ALTER TABLE hits DROP PARTITION (n != 30), PARTITION (site='a');
ALTER TABLE hits DROP PARTITION (site);
! give a value for site
@tree warehouse/hits
= site=7
= site=7/n=30
= site=z
= site=z/n=__HIVE_DEFAULT_PARTITION__
@cat warehouse/_logshelf/trash
= /x
ALTER TABLE hits DROP PARTITION (n='__HIVE_DEFAULT_PARTITION__');
ALTER TABLE hits DROP PARTITION (n=99);
~ nothing was dropped
SET hive.exec.drop.ignorenonexistent=false;
ALTER TABLE hits DROP PARTITION (n=30), PARTITION (n=99);
! no such partition
ALTER TABLE hits DROP IF EXISTS PARTITION (n=99);
DESCRIBE FORMATTED hits PARTITION (site='7', n=30);
~ Partition Value: | [7, 30]
~ Location: | ${dir}/warehouse/hits/site=7/n=30

CREATE TABLE days (a INT) PARTITIONED BY (d DATE, ok BOOLEAN, x DOUBLE);
INSERT INTO days PARTITION (d=DATE '2026-3-1', ok=TRUE, x=3.40) VALUES (1);
INSERT INTO days VALUES (2, '2026-03-01', true, 3.4), (3, '2026-11-01', false, 10);
SHOW PARTITIONS days;
= d=2026-03-01/ok=true/x=3.4
= d=2026-11-01/ok=false/x=10.0
TRUNCATE TABLE days PARTITION (d='2026-03-01');
SELECT a FROM days;
= 3
SHOW FILES IN days PARTITION (ok=false);
~ /warehouse/days/d=2026-11-01/ok=false/x=10.0/part-
SHOW FILES IN days PARTITION (ok=true);

-- A bare number against text would drop more than the same condition selects.
CREATE TABLE padded (a INT) PARTITIONED BY (day STRING);
ALTER TABLE padded ADD PARTITION (day='04') PARTITION (day='31');
ALTER TABLE padded DROP PARTITION (day < 5);
! its value '31' compares otherwise as text
ALTER TABLE padded DROP PARTITION (day < '05');
SHOW PARTITIONS padded;
= day=31
