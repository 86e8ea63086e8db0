-- Text against numbers compares as DOUBLE; two texts compare as text.
SELECT '11.0' = 11, ' 11' = 11, '01' = '1', '9' < '10', 'abc' = 11, '1_000' = 1000, 'inf' > 1;
= true | true | false | false | NULL | NULL | NULL
SELECT '5' BETWEEN 1 AND 10, '5' BETWEEN '1' AND '10', '05' IN (5, 6), '05' IN ('5', 5), 5 NOT IN ('5');
= true | false | true | true | false
SELECT 9007199254740993L = '9007199254740993', 9007199254740993L = '9007199254740992';
= true | false
SELECT upper('a') = 12345678901234567890;
! put the number in quotes
SELECT DATE '2026-03-01' = '2026-3-1', TIMESTAMP '2026-03-01 10:00:00' > '2026-03-01', true = 'true';
= true | true | true
SELECT DATE '2026-03-01' > 5;
! cannot compare date with int
SELECT CAST('a' AS CHAR(3)) = 'a  ', concat(CAST('a' AS CHAR(3)), '|'), CAST('abcd' AS VARCHAR(2));
= true | a| | ab
SELECT (1, '02') IN ((1, 2), (3, 4)), struct(1, 2) IN (struct(1, 3)), NULL <=> 1, 1 IS DISTINCT FROM NULL;
= true | false | false | true

-- Arithmetic
SELECT 1 + 2 * 3, '1' + 2, -7 % 3, -7 DIV 2, 5 ^ 1, 6 & 3, 6 | 3, ~0, 1e0 % 0, 127Y + 1, - -1;
= 7 | 3.0 | -1 | -3 | 4 | 2 | 7 | -1 | NULL | 128 | 1
SELECT 1.50 + 1, 1.5 * 1.5, 1 / 3.0, 10.5 % 4, 1.5 / 0, 999999999999999999BD * 10, 7.9 DIV 2;
= 2.5 | 2.25 | 0.333333 | 2.5 | NULL | 9999999999999999990 | 3
SELECT -2 / 3.0, 2.5 / -0.3, -1 / 2000000BD, CAST(1 AS DECIMAL(38,10)) / 3, 9223372036854775807 / 1024.0;
= -0.666667 | -8.333333 | -0.00000050 | 0.3333333333 | 9007199254740991.999023
SELECT 2147483647 + 1;
! Overflow
SELECT 2.5 ^ 2;
! it is XOR
SELECT -2147483648, -9223372036854775808, 1e7, 1e-5, 1.5F, typeof(-2147483648), typeof(3000000000);
= -2147483648 | -9223372036854775808 | 1.0E7 | 1.0E-5 | 1.5 | int | bigint
SELECT 'a' || 1 || NULL, 'a' || 1 + 2, 'it''s' "x", NOT 1 = 2, !(1 = 1), 1 = 1 IS NULL;
= NULL | a3 | it'sx | true | false | false

-- Casts
SELECT CAST(' 30' AS INT), CAST('1e3' AS INT), CAST('0x10' AS INT), CAST(-3.9 AS INT), CAST(3.9e0 AS INT), CAST('' AS INT);
= 30 | NULL | NULL | -3 | 3 | NULL
SELECT CAST(300 AS TINYINT);
! 300 does not fit tinyint
SELECT CAST('' AS BOOLEAN), CAST('no' AS BOOLEAN), CAST('abc' AS BOOLEAN), CAST(2 AS BOOLEAN), CAST(true AS STRING), CAST(true AS INT);
= false | false | true | true | TRUE | 1
SELECT CAST(1e7 AS STRING), CAST('1.005' AS DECIMAL(7,2)), CAST('x' AS DECIMAL), CAST(1.5 AS DECIMAL), int('7'), '8'::int;
= 1.0E7 | 1.01 | NULL | 2 | 7 | 8
SELECT CAST(t AS TIMESTAMP), CAST(t AS DATE) FROM (VALUES ('2018-04-01T06:01:15+08:00'), ('2018-4-1'), ('2018-02-30'), ('epoch')) v(t);
= 2018-03-31 22:01:15 | 2018-04-01
= 2018-04-01 00:00:00 | 2018-04-01
= NULL | NULL
= NULL | NULL
SELECT CAST('2018-04-01T06:01:15+08:00' AS TIMESTAMP), CAST(TIMESTAMP '1970-01-01 00:00:01.9' AS INT);
= 2018-03-31 22:01:15 | 1
SELECT CAST(1 AS TIMESTAMP);
! from_unixtime
SELECT CAST(array('1', 'x') AS ARRAY<INT>), CAST(map(1, '2.9') AS MAP<STRING,INT>), CAST(named_struct('a', '1', 'b', 2) AS STRUCT<b:INT,c:STRING>);
= [1,null] | {"1":2} | {"b":1,"c":"2"}

-- Branches of different types meet as text.
SELECT CASE WHEN false THEN 'x' ELSE 1 END, CASE '01' WHEN 1 THEN 'one' END, if(NULL, 1, 2.5), coalesce(NULL, 'a', 1), nullif(1, 1), nvl2(NULL, 1, 2);
= 1 | one | 2.5 | a | NULL | 2

-- Patterns
SELECT 'a%' LIKE 'a\%', 'ab' LIKE 'a\%', 'a\\b' LIKE 'a\\b', 'A' LIKE 'a', 'ab' NOT LIKE 'b%', 'ab' LIKE ANY ('x%', '%b'), 'ab' LIKE ALL ('a%', '%x');
= true | false | true | false | true | true | false
SELECT 'ab\n' RLIKE 'b$', 'a\rb' RLIKE 'a.b', 'ab' RLIKE 'a(?=b)', 'aa' REGEXP '(a)\\1', 'a' NOT RLIKE '^b', 'a' RLIKE '';
= true | false | true | true | true | false
SELECT 'a' RLIKE '(';
! no regular expression

-- Time
SELECT DATE '2026-01-31' + INTERVAL '1' MONTH, DATE '2026-01-31' + INTERVAL 1 DAY, TIMESTAMP '2026-01-31 10:00:00' - 90 minutes;
= 2026-02-28 | 2026-02-01 00:00:00 | 2026-01-31 08:30:00
SELECT current_timestamp - INTERVAL '1 hour' < now(), current_date = to_date(current_timestamp());
= true | true
SELECT DATE '2026-01-31' + 1;
! date_add
