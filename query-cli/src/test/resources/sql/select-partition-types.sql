-- Every type of partition column prunes, against constants of its own type and against text.
CREATE TABLE t (n INT) PARTITIONED BY (at TIMESTAMP, price DECIMAL(6,2), ratio FLOAT, ok BOOLEAN, code CHAR(3), small TINYINT, big BIGINT);
INSERT INTO t VALUES (1, '2026-03-01 01:00:00.5', 1000.01, 1.1, true, 'a', 100, 300000000000), (2, '2026-03-02', -5, 1e10, false, 'abc', -1, 1);
INSERT INTO t VALUES (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
SELECT * FROM t WHERE n < 3;
= 1 | 2026-03-01 01:00:00.5 | 1000.01 | 1.1 | true | a   | 100 | 300000000000
= 2 | 2026-03-02 00:00:00 | -5.00 | 1.0E10 | false | abc | -1 | 1
SELECT n FROM t WHERE at = '2026-03-01 01:00:00.5';
= 1
~ read 1 of 3 partitions
SELECT n FROM t WHERE at BETWEEN DATE '2026-03-02' AND TIMESTAMP '2026-03-03 00:00:00';
= 2
~ read 1 of 3 partitions
SELECT n FROM t WHERE price = 1000.01BD AND price > '7';
= 1
~ read 1 of 3 partitions
SELECT n FROM t WHERE price IN (-5, 7.125);
= 2
~ read 1 of 3 partitions
SELECT n FROM t WHERE ratio = 1.1;
= 1
~ read 1 of 3 partitions
SELECT n FROM t WHERE NOT ok;
= 2
~ read 1 of 3 partitions
SELECT n FROM t WHERE code = 'a  ';
= 1
~ read 1 of 3 partitions
SELECT n FROM t WHERE small = 100Y AND small < 1000 AND big = '300000000000';
= 1
~ read 1 of 3 partitions
SELECT n FROM t WHERE small < 0.5;
= 2
~ read 1 of 3 partitions
SELECT n FROM t WHERE at IS NULL AND price IS NULL AND code IS NULL;
= 3
~ read 1 of 3 partitions
SELECT n FROM t WHERE small = 'abc';
~ read 0 of 3 partitions
SELECT /*+ MAPJOIN(a) */ a.n FROM t a JOIN t b ON a.ok = b.ok WHERE struct(a.ok OR a.n = 9, b.n + 1) IN (struct(true, 2), struct(false, 0));
= 1
SELECT sum(hash(*)) <> 0, count(1) FROM (SELECT * FROM t TABLESAMPLE (2 ROWS) s UNION ALL SELECT * FROM t WHERE false) u;
= true | 2
