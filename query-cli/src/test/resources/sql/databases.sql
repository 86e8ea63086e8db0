SHOW TABLES;
~ There is no warehouse
@tree warehouse
CREATE DATABASE ops COMMENT 'night shift' WITH DBPROPERTIES ('owner'='sre');
CREATE SCHEMA IF NOT EXISTS ops;
CREATE DATABASE ops;
! database ops already exists
CREATE DATABASE sys;
! the catalog's own
CREATE DATABASE `../up`;
! not valid
CREATE DATABASE archive LOCATION '${dir}/cold';
SHOW DATABASES;
= archive
= default
= ops
SHOW DATABASES LIKE 'O*|arch%';
= archive
= ops
DESCRIBE DATABASE ops;
= ops | night shift | ${dir}/warehouse/ops.db | {owner=sre}
USE opz;
! Database opz does not exist
USE ops;
CREATE TABLE pages (id INT);
CREATE TABLE archive.old (id INT);
CREATE TABLE nowhere.t (id INT);
! Database nowhere does not exist
INSERT INTO archive.old VALUES (1);
@tree cold
= old
= old/part-*.txt
SHOW TABLES;
= pages
SHOW TABLES IN archive 'o*';
= old
DROP DATABASE ops;
! add CASCADE
DROP DATABASE ops CASCADE;
SHOW TABLES;
DROP DATABASE IF EXISTS ops;
DROP DATABASE ops;
! does not exist
DROP DATABASE default;
! cannot be dropped
@tree warehouse/ops.db
