// HiveQL's tokens. Keywords are plain WORDs here, which keeps the lexer quick to load; those who
// read the tokens tell them apart. Every character lands in some token, so lexing never fails.
lexer grammar HiveLexer;

options { caseInsensitive = true; }

SPACE         : [ \t\r\n\f\u00A0\uFEFF]+ -> channel(HIDDEN);
LINE_COMMENT  : '--' ~[\r\n]* -> channel(HIDDEN);
BLOCK_COMMENT : '/*' .*? '*/' -> channel(HIDDEN);

TEXT        : '\'' (~['\\] | '\\' . | '\'\'')* '\'' | '"' (~["\\] | '\\' . | '""')* '"';
QUOTED_NAME : '`' (~'`' | '``')* '`';

INTEGER        : DIGIT+;
// 10Y, 10S and 10L are a TINYINT, a SMALLINT and a BIGINT.
SIZED_INTEGER  : DIGIT+ [YSL];
FRACTION       : POINTED;
SCIENTIFIC     : (DIGIT+ | POINTED) EXPONENT;
// 1.5BD, 1.5D and 1.5F are a DECIMAL, a DOUBLE and a FLOAT.
SIZED_FRACTION : (DIGIT+ | POINTED) EXPONENT? ('BD' | 'D' | 'F');

WORD : (LETTER | DIGIT)+;

NULL_SAFE_EQUAL  : '<=>';
EQUAL            : '=' | '==';
NOT_EQUAL        : '<>' | '!=';
LESS_OR_EQUAL    : '<=';
GREATER_OR_EQUAL : '>=';
LESS             : '<';
GREATER          : '>';
CONCATENATE      : '||';
DOUBLE_AMPERSAND : '&&';
DOUBLE_COLON     : '::';
ARROW            : '->' | '->>';
PLUS             : '+';
MINUS            : '-';
STAR             : '*';
SLASH            : '/';
PERCENT          : '%';
AMPERSAND        : '&';
PIPE             : '|';
CARET            : '^';
TILDE            : '~';
BANG             : '!';
OPEN             : '(';
CLOSE            : ')';
OPEN_BRACKET     : '[';
CLOSE_BRACKET    : ']';
COMMA            : ',';
DOT              : '.';
COLON            : ':';
SEMICOLON        : ';';

// The start of a string, quoted name or comment that never ends.
UNCLOSED : '\'' | '"' | '`' | '/*';
UNKNOWN  : .;

fragment DIGIT    : [0-9];
fragment POINTED  : DIGIT+ '.' DIGIT* | '.' DIGIT+;
fragment EXPONENT : 'E' [+\-]? DIGIT+;
// Beyond ASCII, all but the no-break space, typographic punctuation and the byte order mark.
fragment LETTER options { caseInsensitive = false; }
  : [A-Za-z_\u00AA\u00B5\u00BA\u00C0-\u1FFF\u2070-\u2FFF\u3040-\uFEFE\u{10000}-\u{10FFFF}];
