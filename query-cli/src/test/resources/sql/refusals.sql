-- What is not built is refused by name, and other mistakes by their place.
CREATE TABLE t (a INT) PARTITIONED BY (p STRING);
CREATE TABLE u (a INT) STORED AS ORC;
! STORED AS ORC is not supported
CREATE TABLE u (a STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde';
! SerDe org.apache.hadoop.hive.serde2.OpenCSVSerde is not supported
CREATE TABLE u (a INT) STORED AS INPUTFORMAT 'my.Input' OUTPUTFORMAT 'my.Output';
! my.Input is not supported
CREATE TABLE u (a INT) STORED BY 'my.Handler';
! STORED BY is not supported
LOAD DATA INPATH 'x' INTO TABLE t INPUTFORMAT 'a' SERDE 'b';
! INPUTFORMAT is not supported
CREATE VIEW v AS SELECT 1;
! VIEW is not supported
CREATE TEMPORARY TABLE u (a INT);
! TEMPORARY is not supported
DELETE FROM t;
! DELETE is not supported
ALTER TABLE t PARTITION (p='a') SET FILEFORMAT PARQUET;
! FILEFORMAT is not supported
INSERT OVERWRITE DIRECTORY '/tmp/x' SELECT 1;
! DIRECTORY is not supported
INSERT OVERWRITE LOCAL DIRECTORY '/tmp/x' SELECT 1;
! DIRECTORY is not supported
CREATE TABLE u (a UNIONTYPE<INT,STRING>);
! type UNIONTYPE<INT,STRING> is not supported
CREATE TABLE u (a VARCHAR);
! give a length
CREATE TABLE u (a DECIMAL(40,2));
! line 1, column 19: DECIMAL(40,2) is not valid
CREATE TABLE u (a INT) PARTITIONED BY (a INT);
! declared twice
CREATE TABLE u (a INT) CLUSTERED BY (b) INTO 2 BUCKETS;
! b is not one
CREATE TABLE u (a INT) TBLPROPERTIES ('serialization.encoding'='GBK');
! GBK is not supported
CREATE TABLE u (a INT) ROW FORMAT DELIMITED LINES TERMINATED BY '|';
! LINES TERMINATED BY
CREATE TABLE u (a INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|' LOCATION 'a' LOCATION 'b';
! given twice
CREATE TABLE u (a INT,
  b);
! line 2, column 4: did not expect ); expected a name
CREATE TABLE u (a INT;
! the statement ends too early
SELEC 1;
! no statement starts with SELEC
SHOW PARTITIONS t PARTITION (p=“a”);
! curly quote
ALTER TABLE t ADD PARTITION (p=a);
! put a in quotes
INSERT INTO t VALUES (1, 'a')
INSERT INTO t VALUES (2, 'b');
! is a semicolon missing
SHOW TABLES;
= t
ALTER TABLE t SET TBLPROPERTIES ('logshelf.time-zone'='Mars/Olympus');
! Mars/Olympus
CREATE TABLE u (a INT, PRIMARY KEY (a) DISABLE);
! PRIMARY KEY is not supported
CREATE TABLE u (a INT NOT NULL);
! NOT NULL is not supported
CREATE TABLE u (a INT role STRING);
! did not expect role
ALTER TABLE t RENAME TO u;
! RENAME is not supported
