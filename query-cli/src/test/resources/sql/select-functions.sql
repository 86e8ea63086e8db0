-- Numbers
SELECT floor(-1.5e0), ceil(1.2), floor('2.7'), round(2.5e0), round(1.005e0, 2), round(1.25, 1), round(1250, -2), abs('-1');
= -2 | 2 | 2 | 3.0 | 1.01 | 1.3 | 1300 | 1.0
SELECT round(-0.001e0, 2), round(2.675e0, 2), round(-1.2345e0, 3), round(1.26e0, 1), round(1.5F), round(1234e0, -2), CAST(0.001e0 AS STRING), CAST(12.5F AS STRING);
= 0.0 | 2.68 | -1.235 | 1.3 | 2.0 | 1200.0 | 0.001 | 12.5
SELECT ln(0), sqrt(-1), log(2, 8), log10(100), log2(8), pow(2, 3), sign(-3), pmod(7, -3), mod(7, 3), factorial(21), factorial(5), bin(5), trunc(1.59, 1);
= NULL | NULL | 3.0 | 2.0 | 3.0 | 8.0 | -1.0 | -2 | 1 | NULL | 120 | 101 | 1.50
SELECT exp(0), cbrt(8), sin(0), cos(0), tan(0), asin(2), acos(1), atan(0), degrees(0), radians(0), floor(e()), positive(1), negative(1), rand() < 1;
= 1.0 | 2.0 | 0.0 | 1.0 | 0.0 | NaN | 0.0 | 0.0 | 0.0 | 0.0 | 2 | 1 | -1 | true
SELECT rand(1) FROM range(2);
= 0.7308781907032909
= 0.41008081149220166
SELECT greatest(1, 2.5, '3'), least('b', 'a'), least(1, NULL);
= 3.0 | a | NULL
SELECT hash(42), hash('host1'), hash(1, 'host1'), hash(NULL), murmur_hash(42), murmur_hash(42L, '日志', 7);
= 42 | 99467145 | 99467176 | 0 | 1960085659 | -1282441338

-- Text
SELECT substr('hello', -2), substr('hello', -7, 3), substr('hello', 2, -1), substr('hello', 9), substring('hello' FROM 2 FOR 2), substr(12345, 2, 2), substr('a', 1, NULL);
= lo |  |  |  | el | 23 | NULL
SELECT upper('aß'), lcase('Ä'), initcap('aB cd'), length('日志'), octet_length('日志'), reverse('ab'), repeat('a', 2), concat('|', space(1), trim(' a '), ltrim(' b'), rtrim('cx', 'x'));
= ASS | ä | Ab Cd | 2 | 6 | ba | aa | | abc
SELECT lpad(7, 3, '0'), rpad('abc', 2, 'x'), instr('abc', 'c'), locate('a', 'aba', 2), locate('x', 'a'), find_in_set('b', 'a,b'), find_in_set('x', 'a'), ascii('A'), chr(66), elt(2, 'a', 'b');
= 007 | ab | 3 | 3 | 0 | 2 | 0 | 65 | B | b
SELECT substring_index('a.b.c', '.', 2), substring_index('a.b.c', '.', -1), substring_index('a.b', '.', -5), substring_index('a.b', '.', 0), translate('abc', 'ab', 'x'), replace('aXa', 'a', '');
= a.b | c | a.b |  | xc | X
SELECT hex(255), hex('a'), unhex('61'), base64('a'), unbase64('YQ=='), md5('a'), sha1(''), length(uuid());
= FF | 61 | a | YQ== | a | 0cc175b9c0f1b6a831c399e269772661 | da39a3ee5e6b4b0d3255bfef95601890afd80709 | 36
SELECT concat_ws('-', array('a', NULL, 'b'), 'c'), concat(1, 2.5, true), concat_ws(NULL, 'a');
= a-b-c | 12.5TRUE | NULL
SELECT regexp_extract('ab', '(x)'), regexp_extract('ab', '(x)?b'), regexp_extract('a1', '\\d', 0), regexp_replace('a.b', '\\.', '-'), regexp_replace('a1b22', '\\d+', '#');
=  | NULL | 1 | a-b | a#b#
SELECT regexp_extract('ab', 'a');
! no group 1
SELECT regexp_replace('a', '(a)', '$2');
! No group 2
SELECT split('a1b22', '\\d+'), split('a|b', '\\|'), split(NULL, ','), str_to_map('a:1,b');
= ["a","b",""] | ["a","b"] | NULL | {"a":"1","b":null}

-- JSON
SELECT get_json_object(j, '$.a[1]'), get_json_object(j, '$.o'), get_json_object(j, '$.l.n'), get_json_object(j, '$.l[*].n'), get_json_object(j, '$.x y'), get_json_object(j, '$.z'), get_json_object(j, concat('$.', 'o.k'))
  FROM (SELECT '{"a":[1,"two"],"o":{"k":true},"l":[{"n":1},{"n":2}],"x y":1.5,"z":null}' j) t;
= two | {"k":true} | [1,2] | [1,2] | 1.5 | NULL | true
SELECT get_json_object('{}', 'a');
! no JSON path

-- Time
SELECT year('2018-04-01'), quarter('2018-04-01'), month('2018-04-01 10:00:00'), day('x'), weekofyear('2018-12-31'), hour('2018-04-01 06:01:15'), minute('2018-04-01 06:01:15'), second('2018-04-01 06:01:15.9'), extract(dayofweek FROM DATE '2018-04-02');
= 2018 | 2 | 4 | NULL | 1 | 6 | 1 | 15 | 2
SELECT date_format('2018-12-31 16:01:15', 'YYYY hh a EEE'), date_format('2018-12-31 16:01:15.25', 'ss.SSS'), unix_timestamp('2018-04-01'), unix_timestamp('20180401', 'yyyyMMdd'), unix_timestamp('01/Apr/2018:08:00:00 +0200', 'dd/MMM/yyyy:HH:mm:ss Z');
= 2019 04 PM Mon | 15.250 | NULL | 1522540800 | 1522562400
SELECT date_format('2018-12-31', '%Y-%m-%d');
! yyyy-MM-dd
SELECT date_sub('2018-03-01', 1), add_months('2018-02-28', 1), last_day('2020-02-03'), trunc('2018-05-17', 'Q'), floor(TIMESTAMP '2018-05-17 10:20:30' TO HOUR), to_epoch_milli('1970-01-01 00:00:01');
= 2018-02-28 | 2018-03-31 | 2020-02-29 | 2018-04-01 | 2018-05-17 10:00:00 | 1000
SELECT from_utc_timestamp('2026-07-01 12:00:00', 'Europe/Paris'), to_utc_timestamp('2026-01-01 12:00:00', 'Asia/Tokyo');
= 2026-07-01 14:00:00 | 2026-01-01 03:00:00
SELECT from_utc_timestamp('2026-07-01 12:00:00', 'GMT+8'), to_utc_timestamp('2026-01-01 12:00:00', '+05:30');
= 2026-07-01 20:00:00 | 2026-01-01 06:30:00

-- Arrays, maps and structs
SELECT array(1, 2)[-1], map('a', 1)['b'], map(1, 'x')['1'], size(NULL), size(map('a', 1)), array_contains(array(1, 2), 2), sort_array(array(2, NULL, 1)), map_keys(map('a', 1)), map_values(map('a', 1)), array_max(array(1, 2)), array();
= NULL | NULL | x | -1 | 1 | true | [null,1,2] | ["a"] | [1] | 2 | []
SELECT s.a, t.s.b, l.a, struct(1, 'x') FROM (SELECT named_struct('a', 1, 'B', 'x') s, array(named_struct('a', 2)) l) t;
= 1 | x | [2] | {"col1":1,"col2":"x"}

-- Aggregates
CREATE TABLE n (i INT, s STRING, d DECIMAL(5,2));
INSERT INTO n VALUES (1, '1', 1.00), (2, '2.5', 2.00), (2, 'x', 2.00), (NULL, NULL, NULL);
SELECT count(*), count(i), count(DISTINCT i), count(DISTINCT i, s), sum(i), sum(s), sum(d), avg(d), min(s), sum(DISTINCT i), count(*) FILTER (WHERE i > 1) FROM n;
= 4 | 3 | 2 | 3 | 5 | 3.5 | 5.00 | 1.666667 | 1 | 3 | 2
SELECT round(variance(i), 3), round(stddev(i), 3), round(var_samp(i), 3), percentile(i, 0.25), percentile(i, array(0, 1)), sort_array(collect_set(i)), collect_list(s), ndv(i) FROM n;
= 0.222 | 0.471 | 0.333 | 1.5 | [1.0,2.0] | [1,2] | ["1","2.5","x"] | 2
SELECT collect_list(i), sum(i), count(*) FROM n WHERE false;
= [] | NULL | 0
SELECT s, row_number() OVER w, rank() OVER (ORDER BY i DESC), lag(s, 1, 'none') OVER w, sum(i) OVER (w ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM n WINDOW w AS (ORDER BY s) ORDER BY s;
= 1 | 1 | 4 | none | 1
= 2.5 | 2 | 2 | 1 | 3
= x | 3 | 2 | 2.5 | 4
= NULL | 4 | 1 | x | 2

-- DuckDB's other functions are there, in Hive's types.
SELECT split_part('a-b', '-', 2), date_trunc('hour', TIMESTAMP '2018-05-17 10:20:30'), to_timestamp(1), json_array_length('[1]'), left('abc', 1), arg_max(s, d - length(s)), count_if(i = 2) FROM n;
= b | 2018-05-17 10:00:00 | 1970-01-01 00:00:01 | 1 | a | x | 2

-- Hive's functions that are not here are refused, whatever DuckDB means by the name.
SELECT array_slice(array(1, 2), 0, 1);
! array_slice is not supported
SELECT uper('a');
! uper
SELECT substr('a');
! takes 2 to 3 arguments

SELECT parse_url(u, 'HOST'), parse_url(u, 'PATH'), parse_url(u, 'QUERY', 'q'), parse_url(u, 'QUERY', 'z'), parse_url(u, 'REF')
FROM (SELECT 'https://shop.example:8443/a b?faq=1&q=x%20y#top' AS u UNION ALL SELECT '/no/host') urls;
= shop.example | /a b | x%20y | NULL | top
= NULL | NULL | NULL | NULL | NULL
SELECT dayofyear('2020-02-01');
= 32
