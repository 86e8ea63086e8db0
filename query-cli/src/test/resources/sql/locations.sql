@write data/a.txt '1\n'
CREATE EXTERNAL TABLE ext (a INT) LOCATION '${dir}/data';
INSERT INTO ext VALUES (2);
@write data/b.txt '3\n'
SELECT sum(a) FROM ext;
= 6
TRUNCATE TABLE ext;
! external
INSERT OVERWRITE TABLE ext SELECT a * 2 FROM ext;
DROP TABLE ext PURGE;
@cat data
= 2
= 4
= 6

-- No LOCATION lets one table remove another's files.
CREATE TABLE own (a INT) PARTITIONED BY (p INT);
INSERT INTO own VALUES (1, 1);
CREATE TABLE thief (a INT) LOCATION 'own/p=1';
! overlaps a folder of table own
CREATE TABLE thief (a INT) LOCATION '${dir}';
! holds the whole warehouse
CREATE EXTERNAL TABLE thief (a INT) LOCATION '_logshelf/journal';
! the catalog's own folder
CREATE TABLE other (a INT) PARTITIONED BY (p INT);
ALTER TABLE other ADD PARTITION (p=1) LOCATION '../own/p=1';
! overlaps a folder of table own
ALTER TABLE own ADD PARTITION (p=2) LOCATION 'p=1';
! is the folder of partition p=1
ALTER TABLE own ADD PARTITION (p=2) LOCATION 'p=03';
! is the folder of partition p=3
CREATE EXTERNAL TABLE onlooker (a INT) LOCATION 'own/p=1';
SELECT * FROM onlooker;
= 1
INSERT OVERWRITE TABLE onlooker VALUES (2);
! also belong to table own
ALTER TABLE onlooker SET TBLPROPERTIES ('EXTERNAL'='FALSE');
! overlaps a folder of table own
DROP TABLE onlooker;
SELECT * FROM own;
= 1 | 1

-- A managed table takes the files in its LOCATION, and gives them up by turning external.
CREATE TABLE taken (a INT) LOCATION '${dir}/data';
INSERT INTO taken VALUES (8);
ALTER TABLE taken SET TBLPROPERTIES ('EXTERNAL'='TRUE');
SELECT sum(a) FROM taken;
= 20
ALTER TABLE taken SET TBLPROPERTIES ('EXTERNAL'='FALSE');
SELECT sum(a) FROM taken;
= 20
DROP TABLE taken;
@tree data

@write moved/c.txt '7\n'
ALTER TABLE own PARTITION (p=1) SET LOCATION '${dir}/moved';
SELECT * FROM own;
= 7 | 1
@cat warehouse/own
= 1

-- A LOAD may move a file within the folder that it overwrites.
@write inbox/old.txt '1\n'
@write inbox/new.txt '2\n'
CREATE EXTERNAL TABLE inbox (a INT) LOCATION '${dir}/inbox';
LOAD DATA INPATH '${dir}/inbox/new.txt' OVERWRITE INTO TABLE inbox;
SELECT * FROM inbox;
= 2
