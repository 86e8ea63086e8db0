// Hive's statements. A query inside one is kept as its tokens, for the query engine.
// StatementParser gives each WORD that spells one of the keywords below that keyword's type.
parser grammar HiveParser;

options { tokenVocab = HiveLexer; }

tokens {
  ADD, ALTER, ANALYZE, AND, AS, ASC, BETWEEN, BUCKETS, BY, CASCADE, CLUSTERED, COLLECTION, COLUMN,
  COLUMNS, COMMENT, COMPUTE, CREATE, DATA, DATABASE, DATABASES, DBPROPERTIES, DEFINED,
  DELIMITED, DESC, DESCRIBE, DROP, ESCAPED, EXISTS, EXTENDED, EXTERNAL, FIELDS, FILES, FOR, FORMAT,
  FORMATTED, FROM, IF, IN, INCREMENTAL, INPATH, INPUTFORMAT, INSERT, INTO, INVALIDATE, IS, ITEMS,
  KEYS, LIKE, LIMIT, LINES, LOAD, LOCAL, LOCATION, MAP, METADATA, MSCK, NOSCAN, NOT, NULL, OR,
  ORDER, OUTPUTFORMAT, OVERWRITE, PARTITION, PARTITIONED, PARTITIONS, PRECISION, PURGE, RECOVER,
  REFRESH, REPAIR, RESTRICT, ROW, SCHEMA, SCHEMAS, SELECT, SERDE, SERDEPROPERTIES, SET, SHOW,
  SORTED, STATISTICS, STATS, STORED, SYNC, TABLE, TABLES, TBLPROPERTIES, TERMINATED, TRUNCATE,
  UNSET, USE, VALUES, WHERE, WITH
}

single : statement EOF;

statement
  : CREATE (DATABASE | SCHEMA) ifNotExists? name comment? location?
      (WITH DBPROPERTIES properties)?                                                #createDatabase
  | DROP (DATABASE | SCHEMA) ifExists? name (RESTRICT | CASCADE)?                    #dropDatabase
  | USE name                                                                         #use
  | CREATE EXTERNAL? TABLE ifNotExists? table=tableName (LIKE like=tableName | columns)?
      tableClause* (AS query)?                                                       #createTable
  | DROP TABLE ifExists? tableName PURGE?                                            #dropTable
  | TRUNCATE TABLE? ifExists? tableName partition?                                   #truncate
  | ALTER TABLE tableName alteration                                                 #alterTable
  | MSCK REPAIR? TABLE tableName ((ADD | DROP | SYNC) PARTITIONS)?                   #msck
  | (REFRESH TABLE? | INVALIDATE METADATA) tableName partition?                      #refresh
  | INVALIDATE METADATA                                                              #refreshAll
  | (ANALYZE TABLE | COMPUTE INCREMENTAL? STATS) tableName partition?
      (COMPUTE STATISTICS (NOSCAN | FOR COLUMNS (name (COMMA name)*)?)?)?            #analyze
  | LOAD DATA LOCAL? INPATH text OVERWRITE? INTO TABLE tableName partition?          #load
  | sharedSource? insertClause+                                                      #insert
  | SHOW (DATABASES | SCHEMAS) pattern?                                              #showDatabases
  | SHOW TABLES ((IN | FROM) name)? pattern?                                         #showTables
  | SHOW COLUMNS (IN | FROM) tableName pattern?                                      #showColumns
  | SHOW PARTITIONS tableName partition? (WHERE condition)?
      (ORDER BY sortKey (COMMA sortKey)*)? (LIMIT INTEGER)?                          #showPartitions
  | SHOW FILES (IN | FROM)? tableName partition?                                     #showFiles
  | SHOW TBLPROPERTIES tableName (OPEN text CLOSE)?                                  #showProperties
  | SHOW CREATE TABLE tableName (FOR engine=name)?                                   #showCreateTable
  | (DESCRIBE | DESC) (DATABASE | SCHEMA) (EXTENDED | FORMATTED)? name               #describeDatabase
  | (DESCRIBE | DESC) (EXTENDED | FORMATTED)? tableName partition? name?             #describe
  ;

alteration
  : ADD ifNotExists? newPartition (COMMA? newPartition)*              #addPartitions
  | DROP ifExists? partition (COMMA partition)* PURGE?                #dropPartitions
  | partition SET location                                            #movePartition
  | RECOVER PARTITIONS                                                #recoverPartitions
  | ADD (COLUMNS columns | COLUMN column) (CASCADE | RESTRICT)?       #addColumns
  | SET TBLPROPERTIES properties                                      #setProperties
  | SET SERDEPROPERTIES properties                                    #setSerdeProperties
  | UNSET TBLPROPERTIES ifExists? OPEN text (COMMA text)* CLOSE       #unsetProperties
  ;

// Tables

tableClause
  : comment
  | PARTITIONED BY (columns | names)
  | CLUSTERED BY names (SORTED BY OPEN sortKey (COMMA sortKey)* CLOSE)? INTO INTEGER BUCKETS
  | ROW FORMAT (DELIMITED delimiter* | SERDE serde=text) (WITH SERDEPROPERTIES properties)?
  | STORED AS (INPUTFORMAT inputFormat=text OUTPUTFORMAT text | format=name)
  | location
  | TBLPROPERTIES properties
  ;

delimiter
  : (FIELDS | COLLECTION ITEMS | MAP KEYS | LINES) TERMINATED BY text
  | ESCAPED BY text
  | NULL DEFINED AS text
  ;

columns : OPEN column (COMMA column)* CLOSE;
column  : name type comment?;
field   : name COLON type comment?;
type
  : name PRECISION? (OPEN INTEGER (COMMA INTEGER)? CLOSE)?
  | name LESS (field (COMMA field)* | type (COMMA type)?) GREATER
  ;

properties  : OPEN property (COMMA property)* CLOSE;
property    : text EQUAL text;
comment     : COMMENT text;
location    : LOCATION text;
sortKey     : name (ASC | DESC)?;
ifExists    : IF EXISTS;
ifNotExists : IF NOT EXISTS;
pattern     : LIKE? TEXT | LIKE name;

// Partitions

newPartition  : partition location?;
partition     : PARTITION OPEN partitionTerm (COMMA partitionTerm)* CLOSE;
partitionTerm : name (operator constant)? | condition;
operator      : EQUAL | NOT_EQUAL | LESS | LESS_OR_EQUAL | GREATER | GREATER_OR_EQUAL | LIKE;

condition
  : OPEN condition CLOSE                                  #grouped
  | name (operator | NOT LIKE) constant                   #compared
  | name NOT? IN OPEN constant (COMMA constant)* CLOSE    #listed
  | name NOT? BETWEEN constant AND constant               #ranged
  | name IS NOT? NULL                                     #nullTested
  | NOT condition                                         #negated
  | condition AND condition                               #both
  | condition OR condition                                #either
  ;

// A word before a text is its type, as in DATE '2026-03-01'. Alone, it is TRUE or FALSE.
constant
  : WORD? text
  | MINUS? number=(INTEGER | SIZED_INTEGER | FRACTION | SCIENTIFIC | SIZED_FRACTION)
  | WORD
  | NULL
  ;

// Writing

insertClause
  : INSERT (INTO | OVERWRITE) TABLE? tableName before=names? (partition ifNotExists?)? after=names?
      hint? query
  ;
// Impala's, such as [SHUFFLE]. None changes the result.
hint         : OPEN_BRACKET name (COMMA name)* CLOSE_BRACKET;
sharedSource : (WITH | FROM) ~INSERT*;
query        : (SELECT | VALUES | WITH | FROM | OPEN) ~INSERT*;

// Names

text      : TEXT+;
tableName : (database=name DOT)? table=name;
names     : OPEN name (COMMA name)* CLOSE;

// All keywords but AS, FROM, IF, INSERT, LIKE, NOT, NULL, PARTITION, SELECT, TABLE, VALUES and WITH.
name
  : WORD | QUOTED_NAME
  | ADD | ALTER | ANALYZE | AND | ASC | BETWEEN | BUCKETS | BY | CASCADE | CLUSTERED | COLLECTION
  | COLUMN | COLUMNS | COMMENT | COMPUTE | CREATE | DATA | DATABASE | DATABASES | DBPROPERTIES
  | DEFINED | DELIMITED | DESC | DESCRIBE | DROP | ESCAPED | EXISTS | EXTENDED | EXTERNAL | FIELDS
  | FILES | FOR | FORMAT | FORMATTED | IN | INCREMENTAL | INPATH | INPUTFORMAT | INTO | INVALIDATE
  | IS | ITEMS | KEYS | LIMIT | LINES | LOAD | LOCAL | LOCATION | MAP | METADATA | MSCK | NOSCAN
  | OR | ORDER | OUTPUTFORMAT | OVERWRITE | PARTITIONED | PARTITIONS | PRECISION | PURGE | RECOVER
  | REFRESH | REPAIR | RESTRICT | ROW | SCHEMA | SCHEMAS | SERDE | SERDEPROPERTIES | SET | SHOW
  | SORTED | STATISTICS | STATS | STORED | SYNC | TABLES | TBLPROPERTIES | TERMINATED | TRUNCATE
  | UNSET | USE | WHERE
  ;
