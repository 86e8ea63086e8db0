-- Every type survives every format.
CREATE TABLE p (b BOOLEAN, t TINYINT, n BIGINT, f FLOAT, d DOUBLE, m DECIMAL(7,2), s STRING, day DATE, at TIMESTAMP,
  a ARRAY<INT>, k MAP<STRING,INT>, r STRUCT<x:INT,y:STRING>) STORED AS PARQUET;
INSERT INTO p SELECT true, -8, 9007199254740993, 1.5, 0.25, 12.345, '日志', '2026-02-28', '2026-02-28 23:59:59.123456',
  array(1, NULL), map('a', 1), named_struct('x', 1, 'y', 'z');
INSERT INTO p (b) VALUES (NULL);
CREATE TABLE t LIKE p STORED AS TEXTFILE;
CREATE TABLE s LIKE p STORED AS SEQUENCEFILE;
INSERT INTO t SELECT * FROM p;
INSERT INTO s SELECT * FROM t;
SELECT b, t, n, f, d, m, s, day, at, a[0], a[1], k['a'], r.y FROM s;
= true | -8 | 9007199254740993 | 1.5 | 0.25 | 12.35 | 日志 | 2026-02-28 | 2026-02-28 23:59:59.123456 | 1 | NULL | 1 | z
= NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL

CREATE TABLE escaped (a STRING, b STRING)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\' NULL DEFINED AS 'none'
TBLPROPERTIES ('skip.header.line.count'='1');
INSERT INTO escaped VALUES ('x,y', NULL);
SELECT * FROM escaped;
= x,y | NULL
ALTER TABLE escaped SET SERDEPROPERTIES ('field.delim'='|');
! would misread them

-- With Hive's hash and four buckets, 0 and 1 are in bucket 1, and 7369 is in bucket 0.
CREATE TABLE spread (id INT) CLUSTERED BY (id) SORTED BY (id DESC) INTO 4 BUCKETS;
INSERT INTO spread VALUES (0), (7369), (1);
@write more.txt '2147483647\n'
LOAD DATA LOCAL INPATH '${dir}/more.txt' INTO TABLE spread;
@tree warehouse/spread
= 000000_0.*.txt
= 000001_0.*.txt
= 000003_0.*.txt
SELECT id FROM spread TABLESAMPLE (BUCKET 2 OUT OF 4);
= 0
= 1
