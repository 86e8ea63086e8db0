CREATE TABLE staff (id INT, name STRING) PARTITIONED BY (team STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';

-- Files as people save them.
@write in/windows.csv '\uFEFF1,Ada\r\n2,Lin\r\n'
@write in/more/open.csv '3,Sam'
@write in/packed.csv.gz '4,Kim,spare\n'
@write in/empty.csv ''
@write in/_SUCCESS 'no rows'
LOAD DATA LOCAL INPATH '${dir}/in' INTO TABLE staff PARTITION (team='a');
~ 4 rows in 3 files
SELECT id, name, length(name) FROM staff;
= 1 | Ada | 3
= 2 | Lin | 3
= 3 | Sam | 3
= 4 | Kim | 3
LOAD DATA LOCAL INPATH '${dir}/i?/*/*.csv' OVERWRITE INTO TABLE staff PARTITION (team='a');
SELECT * FROM staff;
= 3 | Sam | a

-- One bad file fails the whole statement, and the source stays.
@write bad/1.csv '5,Bo\n'
@write bad/2.csv '6;Cy\n7;Di\n'
LOAD DATA INPATH '${dir}/bad' OVERWRITE INTO TABLE staff PARTITION (team='a');
! 2.csv: its fields seem to be separated by ';'
@tree bad
= 1.csv
= 2.csv
@tree warehouse/_logshelf/staging
LOAD DATA LOCAL INPATH '${dir}/none*' OVERWRITE INTO TABLE staff PARTITION (team='a');
! no file matches
LOAD DATA LOCAL INPATH '${dir}/bad/1.csv' INTO TABLE staff;
! add a PARTITION clause
SELECT id FROM staff;
= 3

-- Without LOCAL the source is moved, unless it is a table's.
LOAD DATA INPATH '${dir}/bad/1.csv' INTO TABLE staff PARTITION (team='b');
@tree bad
= 2.csv
LOAD DATA INPATH 'staff/team=b' INTO TABLE staff PARTITION (team='c');
! belongs to table staff
LOAD DATA INPATH '_logshelf' INTO TABLE staff PARTITION (team='c');
! the catalog's own folder

-- Without a PARTITION clause, the last fields say where each row goes.
@write teams.csv '8,Eve,x\n9,Flo,y\n'
LOAD DATA LOCAL INPATH '${dir}/teams.csv' INTO TABLE staff;
SELECT id, team FROM staff WHERE id > 3;
= 5 | b
= 8 | x
= 9 | y

-- A loaded file keeps its bytes, so its table can be corrected afterwards.
CREATE TABLE late (id INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
@write headed.csv 'id,name\n1,Ada\n'
LOAD DATA LOCAL INPATH '${dir}/headed.csv' INTO TABLE late;
ALTER TABLE late SET TBLPROPERTIES ('skip.header.line.count'='1');
ALTER TABLE late ADD COLUMNS (name STRING);
SELECT count(*) FROM late;
= 1
SELECT * FROM late WHERE name = 'Ada';
= 1 | Ada

CREATE TABLE columnar (id INT, name STRING) STORED AS PARQUET;
LOAD DATA LOCAL INPATH '${dir}/teams.csv' INTO TABLE columnar;
! it is text, and table columnar is STORED AS PARQUET
INSERT INTO columnar VALUES (1, 'Ada');
LOAD DATA LOCAL INPATH '${dir}/warehouse/columnar' INTO TABLE columnar;
SELECT count(name) FROM columnar;
= 2

-- As in Hive, a field that is no value of its column is NULL. LOAD says so.
CREATE TABLE hires (id INT, day DATE) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
@write hires.csv '1,2026-02-28\n2,28/02/2026\n3,\n  \n'
LOAD DATA LOCAL INPATH '${dir}/hires.csv' INTO TABLE hires;
~ hires.csv, line 2: '28/02/2026' is no date, so it reads as NULL; 2 lines are affected in all
SELECT count(*), count(day) FROM hires;
= 4 | 1

-- The table's delimiter within a few values does not hide that the file has another.
@write in/stray.csv 'ada;Paris, France\nlin;Oslo\nbob;Rome\n'
CREATE TABLE homes (name STRING, town STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '${dir}/in/stray.csv' INTO TABLE homes;
! its fields seem to be separated by ';'
