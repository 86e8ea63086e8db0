CREATE TABLE people (id INT, name STRING, tags ARRAY<STRING>) PARTITIONED BY (team STRING) STORED AS PARQUET;
INSERT INTO people VALUES (1, 'Ada', array('x', 'y'), 'b'), (2, 'Lin', array(), 'a'), (3, NULL, NULL, 'a');
CREATE TABLE teams (team STRING, floor STRING);
INSERT INTO teams VALUES ('a', '01'), ('c', '03');

-- Without ORDER BY, rows come partition by partition.
SELECT id FROM people LIMIT 2;
= 2
= 3

-- Names
SELECT default.people.id, people.NAME, `Team` FROM default.people WHERE id = 1;
= 1 | Ada | b
SELECT cluster, sort, offset, limit, date, user FROM (SELECT 1 cluster, 2 sort, 3 offset, 4 limit, 5 date, 6 user) t SORT BY sort LIMIT 1;
= 1 | 2 | 3 | 4 | 5 | 6
SELECT _c1, t.* FROM (SELECT id, id + 1 FROM people WHERE id = 1) t;
= 2 | 1 | 2
SELECT nmae FROM people;
! line 1, column 8: there is no column nmae; did you mean name?
SELECT id AS n FROM people WHERE n = 1;
! there is no column n
SELECT team FROM people JOIN teams ON true;
! team is ambiguous
SELECT * FROM peple;
! did you mean people?
SELECT id, FROM people;
! expected an expression, but found 'FROM'
SELECT count(DISTINCT input__file__name) FROM people WHERE input__file__name LIKE '%/people/team=%';
= 2

-- Order and limit
SELECT name FROM people ORDER BY name;
= Ada
= Lin
= NULL
SELECT name FROM people ORDER BY 1 DESC LIMIT 2;
= NULL
= Lin
SELECT -id AS id FROM people ORDER BY id + 0 LIMIT 1, 1;
= -2
FROM people SELECT id WHERE id > 1 DISTRIBUTE BY team SORT BY id DESC LIMIT 1 OFFSET 0;
= 3

-- Groups
SELECT team, count(*) n, sum(id) id FROM people GROUP BY team HAVING n > 1 AND id = 5 AND max(id) = 3;
= a | 2 | 5
SELECT upper(team) team FROM people GROUP BY team HAVING team = 'a';
= A
SELECT upper(team) u, count(*) FROM people GROUP BY u ORDER BY count(*);
= B | 1
= A | 2
SELECT x, count(*) FROM (SELECT NULL x FROM people) t GROUP BY x, NULL;
= NULL | 3
SELECT team, count(*) FROM people GROUP BY 1;
! a constant, not a position; write team
SELECT name, count(*) FROM people GROUP BY team;
! must appear in the GROUP BY clause
SELECT team, grouping(team), count(*) FROM people GROUP BY team WITH ROLLUP;
= a | 0 | 2
= b | 0 | 1
= NULL | 1 | 3
SELECT team, count(*) FROM people GROUP BY team GROUPING SETS (team, ()) HAVING count(*) > 1;
= a | 2
= NULL | 3
SELECT id FROM people QUALIFY row_number() OVER (PARTITION BY team ORDER BY id DESC) = 1 ORDER BY id;
= 1
= 3

-- Joins and subqueries
SELECT * FROM (SELECT id, team FROM people) p FULL OUTER JOIN teams USING (team) WHERE nvl(id, 0) <> 3;
= b | 1 | NULL
= a | 2 | 01
= c | NULL | 03
SELECT p.id FROM people p, teams t WHERE p.id = t.floor;
= 1
= 3
SELECT id FROM people p LEFT SEMI JOIN teams t ON p.team = t.team;
= 2
= 3
SELECT id FROM people p WHERE NOT EXISTS (SELECT 1 FROM teams t WHERE t.team = p.team) AND id IN (SELECT floor FROM teams);
= 1
SELECT id, (SELECT count(*) FROM people q WHERE q.team = p.team) FROM people p WHERE id < (SELECT max(id) FROM people);
= 1 | 1
= 2 | 2
WITH people AS (SELECT id FROM people WHERE team = 'a'), top (n) AS (SELECT max(id) FROM people) SELECT * FROM people JOIN top ON id = n;
= 3 | 3

-- Set operations go from left to right, and their columns meet as text if need be.
SELECT 1 UNION ALL SELECT 2 INTERSECT SELECT 2;
= 2
SELECT id k FROM people WHERE id = 2 UNION SELECT '10' UNION SELECT NULL ORDER BY k LIMIT 2;
= 10
= 2
SELECT team FROM teams MINUS SELECT team FROM people;
= c
SELECT 1 UNION ALL SELECT 1, 2;
! has 2 columns, but the first has 1

-- Functions that make rows
SELECT id, tag FROM people LATERAL VIEW OUTER explode(tags) t AS tag;
= 1 | x
= 1 | y
= 2 | NULL
= 3 | NULL
SELECT pos, val, k, v, a FROM people LATERAL VIEW posexplode(tags) t LATERAL VIEW explode(map('k', id)) m AS k, v LATERAL VIEW json_tuple('{"a":"b"}', 'a') j AS a;
= 0 | x | k | 1 | b
= 1 | y | k | 1 | b
SELECT stack(2, 1, 'a', 2) AS (n, s);
= 1 | a
= 2 | NULL
SELECT inline(array(struct(1, 'a')));
= 1 | a
SELECT sum(n) FROM range(4) r(n);
= 6
SELECT id, explode(tags) FROM people;
! LATERAL VIEW

-- A query reads tables, and no other file.
SELECT * FROM read_text('${dir}/warehouse/teams/*');
! not functions that read files
SELECT TRANSFORM(id) USING 'cat' FROM people;
! not supported

-- The system tables
SELECT table_name, table_type, format, partition_columns, partitions, files, row_count FROM sys.tables;
= people | MANAGED_TABLE | PARQUET | team | 2 | 2 | 3
= teams | MANAGED_TABLE | TEXTFILE |  | 0 | 1 | 2
SELECT partition_name, row_count FROM sys.partitions WHERE table_name = 'people';
= team=a | 2
= team=b | 1
SELECT table_name, count(*) FROM sys.files WHERE table_name > 'p' AND size_bytes > 0 GROUP BY table_name;
= people | 2
= teams | 1
SELECT * FROM sys.columns;
! sys.tables, sys.partitions, sys.files

-- Samples. With 4 buckets, 0 and 1 fall in the second, 2 in the first and 2147483647 in the fourth.
CREATE TABLE spread (id INT) CLUSTERED BY (id) INTO 4 BUCKETS STORED AS PARQUET;
INSERT INTO spread VALUES (0), (1), (2), (2147483647);
SELECT id FROM spread TABLESAMPLE (BUCKET 2 OUT OF 2) s;
= 0
= 1
= 2147483647
~ read 2 of 3 files
SELECT id FROM spread TABLESAMPLE (BUCKET 10 OUT OF 32 ON id);
= 0
~ read 1 of 3 files
SELECT count(*) FROM people TABLESAMPLE (BUCKET 1 OUT OF 1 ON rand()), spread TABLESAMPLE (2 ROWS);
= 6
SELECT id FROM spread TABLESAMPLE (0.1 PERCENT);
~ read 1 of 3 files
SELECT * FROM people TABLESAMPLE (BUCKET 1 OUT OF 2);
! not bucketed

-- Strict mode
SET hive.mapred.mode=strict;
SELECT id FROM people WHERE team = 'a' OR id = 1;
! every partition of people
SELECT p.id FROM people p, teams t WHERE p.team = t.team AND t.team LIKE 'a%' AND p.team < 'b' ORDER BY 1 LIMIT 1;
= 2
SELECT * FROM teams a CROSS JOIN teams b;
! Cartesian
SELECT * FROM teams ORDER BY team;
! without LIMIT

CREATE TABLE dotted (`log.level` STRING);
SELECT log.level FROM dotted;
! write `log.level`

-- An outer table may be named like a column of the inner one.
WITH t AS (SELECT 1 AS a UNION ALL SELECT 2) SELECT a FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE b.a > a.a);
= 1

-- A row's texts are fetched as one, with NUL between them.
SELECT hex(a), a = 'x', b, c, 1 FROM (SELECT 'x' a, '' b, CAST(NULL AS STRING) c) t;
= 78 | true |  | NULL | 1
SELECT a, b, c FROM (SELECT 'x\000y' a, CAST(NULL AS STRING) b, 'z\000' c) t;
= x\x00y | NULL | z\x00
