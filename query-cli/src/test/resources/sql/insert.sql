CREATE TABLE src (id INT, name STRING, city STRING);
INSERT INTO src VALUES (1, 'Ada', 'Oslo'), (2, 'Lin', 'Lima'), (3, 'Sam', ''), (4, 'Kim', NULL);
~ 4 rows in 1 file
CREATE TABLE people (id INT, name STRING) PARTITIONED BY (year INT, city STRING) STORED AS PARQUET;
INSERT INTO people PARTITION (year=2026, city) SELECT * FROM src;
SHOW PARTITIONS people;
= year=2026/city=Lima
= year=2026/city=Oslo
= year=2026/city=__HIVE_DEFAULT_PARTITION__
INSERT INTO people (city, year, id) VALUES ('Rome', 2020, 5);
INSERT INTO TABLE people PARTITION (year=2021, city) (name, city) SELECT 'Bo', 'Bern';
SELECT * FROM people WHERE year < 2026;
= 5 | NULL | 2020 | Rome
= NULL | Bo | 2021 | Bern
INSERT INTO people (id, age) VALUES (1, 2);
! age is not among
INSERT INTO people VALUES (1, 'a');
! this gives 2 columns, but people takes 4: id, name, year, city
INSERT INTO people PARTITION (year, city='x') SELECT id, name, 1 FROM src;
! dynamic partition column year cannot come before static city

-- A dynamic overwrite replaces the partitions that get rows. A static one empties its own.
INSERT OVERWRITE TABLE people SELECT id + 10, name, year, city FROM people WHERE city = 'Oslo';
INSERT OVERWRITE people PARTITION (year=2020, city='Rome') SELECT id, name FROM src WHERE id < 0;
INSERT OVERWRITE TABLE people PARTITION (year=2026, city='Lima') IF NOT EXISTS SELECT 0, 'no';
~ because it exists
INSERT OVERWRITE TABLE people PARTITION (year=1999, city='New') IF NOT EXISTS SELECT id, name FROM src WHERE id < 0;
SELECT id FROM people WHERE id IS NOT NULL ORDER BY id;
= 2
= 3
= 4
= 11
SHOW PARTITIONS people WHERE year < 2021;
= year=1999/city=New
= year=2020/city=Rome
INSERT OVERWRITE TABLE src SELECT * FROM src WHERE id <= 2;
SELECT count(*) FROM src;
= 2

-- Several targets read the tables as they were, and change together or not at all.
CREATE TABLE names (name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
FROM src s
INSERT OVERWRITE TABLE src SELECT * WHERE s.id = 1
INSERT INTO names SELECT upper(s.name);
SELECT * FROM names;
= ADA
= LIN
FROM src
INSERT INTO src SELECT *
INSERT INTO names SELECT 'a,b';
! ESCAPED BY
WITH one AS (SELECT name FROM src) INSERT OVERWRITE TABLE names SELECT * FROM one;
SELECT * FROM names;
= Ada
FROM src INSERT OVERWRITE TABLE names SELECT name INSERT INTO names SELECT city;
! also writes names
EXPLAIN INSERT OVERWRITE TABLE names SELECT city FROM src;
~ Overwrites names
EXPLAIN DROP TABLE names;
~ runs no query
SELECT * FROM names;
= Ada
@tree warehouse/_logshelf/staging

-- The limits.
SET hive.exec.dynamic.partition.mode=STRICT;
INSERT INTO people VALUES (1, 'a', 1, 'a');
! hive.exec.dynamic.partition.mode=nonstrict
RESET;
SET hive.exec.max.dynamic.partitions.pernode=1;
INSERT INTO people VALUES (1, 'a', 1, 'a'), (1, 'a', 1, 'b');
! hive.exec.max.dynamic.partitions.pernode
RESET hive.exec.max.dynamic.partitions.pernode;
SET hive.exec.max.created.files=1;
INSERT INTO people VALUES (1, 'a', 1, 'a'), (1, 'a', 1, 'b');
! hive.exec.max.created.files
SET hive.error.on.empty.partition=true;
INSERT INTO people SELECT * FROM people WHERE id < 0;
! hive.error.on.empty.partition
SET hive.exec.dynamic.partition=false;
INSERT INTO people VALUES (1, 'a', 1, 'a');
! hive.exec.dynamic.partition=true
SHOW PARTITIONS people PARTITION (year=1);
