CREATE TABLE Orders (
  id BIGINT COMMENT 'it''s unique', `due date` DATE, price DECIMAL(7,2), code CHAR(3), comment VARCHAR(9),
  tags ARRAY<STRING>, counts MAP<STRING,ARRAY<INT>>, place STRUCT<city:STRING,zip:INTEGER>)
COMMENT 'All orders' PARTITIONED BY (region STRING COMMENT 'ISO code')
CLUSTERED BY (id) SORTED BY (price DESC) INTO 8 BUCKETS
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' ESCAPED BY '\\' MAP KEYS TERMINATED BY ';' LINES TERMINATED BY '\n'
STORED AS SEQUENCEFILE TBLPROPERTIES ('team'='sales');
SHOW CREATE TABLE orders;
= CREATE TABLE `orders` (
= `id` bigint COMMENT 'it\'s unique',
= `due date` date,
= `price` decimal(7,2),
= `code` char(3),
= `comment` varchar(9),
= `tags` array<string>,
= `counts` map<string,array<int>>,
= `place` struct<`city`:string,`zip`:int>)
= COMMENT 'All orders'
= PARTITIONED BY (
= `region` string COMMENT 'ISO code')
= CLUSTERED BY (`id`) SORTED BY (`price` DESC) INTO 8 BUCKETS
= ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t' ESCAPED BY '\\' MAP KEYS TERMINATED BY ';'
= STORED AS SEQUENCEFILE
= LOCATION '${dir}/warehouse/orders'
= TBLPROPERTIES (
= 'bucketing_version'='2',
= 'team'='sales')
CREATE TABLE twin LIKE orders;
DESCRIBE FORMATTED twin;
~ Num Buckets: | 8
~ Sort Columns: | [Order(col:price, order:0)]
~ SequenceFileInputFormat
~ Table Type: | MANAGED_TABLE
DESCRIBE orders place;
= place | struct<city:string,zip:int> |
CREATE TABLE orders (id INT);
! table orders already exists
CREATE TABLE IF NOT EXISTS orders (id INT);
~ left as it is

CREATE TABLE t (a INT) PARTITIONED BY (p INT);
ALTER TABLE t ADD COLUMNS (b STRING COMMENT 'new');
DESC t;
= a | int |
= b | string | new
= p | int |
= |  |
= # Partition Information |  |
= # col_name | data_type | comment
= p | int |
SHOW COLUMNS IN t;
= a
= b
= p
ALTER TABLE t ADD COLUMNS (p INT);
! declared twice
ALTER TABLE t SET TBLPROPERTIES ('x'='1', 'y'='2');
ALTER TABLE t UNSET TBLPROPERTIES ('x');
SHOW TBLPROPERTIES t;
= y | 2
ALTER TABLE t SET TBLPROPERTIES ('skip.header.line.count'='one');
! give a number of lines

-- Rows written before ADD COLUMNS have NULL there.
CREATE TABLE grown (a INT) STORED AS PARQUET;
INSERT INTO grown VALUES (1);
ALTER TABLE grown ADD COLUMNS (b STRING);
INSERT INTO grown VALUES (2, 'x');
SELECT * FROM grown;
= 1 | NULL
= 2 | x

CREATE TABLE copy PARTITIONED BY (b) STORED AS PARQUET AS SELECT b, a * 10 AS tens FROM grown;
SELECT * FROM copy;
= 10 | NULL
= 20 | x
CREATE TABLE broken AS SELECT nothing FROM grown;
! nothing
TRUNCATE TABLE grown;
SELECT * FROM grown;
DROP TABLE grown;
DROP TABLE grown;
~ nothing was dropped
SET hive.exec.drop.ignorenonexistent=false;
DROP TABLE grown;
! there is no table grown
DROP TABLE IF EXISTS grown;
SHOW TABLES;
= copy
= orders
= t
= twin
