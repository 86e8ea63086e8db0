-- A number that is too large fails in Hive's terms, and an INSERT names the column.
CREATE TABLE t (small TINYINT, price DECIMAL(4,2), ratio FLOAT, list ARRAY<TINYINT>) PARTITIONED BY (y INT);
INSERT INTO t (small, y) VALUES (1, 1), (300, 1);
! Column small: 300 does not fit tinyint
INSERT INTO t (small) VALUES ('300');
! Column small: 300 does not fit tinyint
INSERT INTO t (small) VALUES (300.5);
! Column small: 300.5 does not fit tinyint
INSERT INTO t (price) SELECT 123.4;
! Column price: 123.4 does not fit decimal(4,2)
INSERT INTO t (ratio) SELECT 1e300;
! Column ratio: 1e+300 does not fit float
INSERT INTO t (y) SELECT 99999999999;
! Column y: 99999999999 does not fit int
INSERT INTO t (list) SELECT array(300);
! 300 does not fit tinyint
INSERT INTO t (small, price, y) VALUES ('127', 1.005, 1), ('many', NULL, 1), (NULL, 2, 2);
SELECT small, price, y FROM t;
= 127 | 1.01 | 1
= NULL | NULL | 1
= NULL | 2.00 | 2

SELECT CAST('99999999999' AS INT);
! 99999999999 does not fit int
SELECT CAST(123.4 AS DECIMAL(4,2));
! 123.4 does not fit decimal(4,2)
SELECT CAST(1e30 AS BIGINT);
! 1e+30 does not fit bigint
SELECT sum(y + 9223372036854775000) FROM t;
! does not fit bigint
SELECT 2147483647 + 1;
! Overflow in addition of int
