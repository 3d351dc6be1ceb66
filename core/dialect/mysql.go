package dialect

import "sqlrehearse/core/types"

var _ = define(Dialect{
	Name:       "mysql",
	Title:      "MySQL",
	Measured:   true,
	Lexical:    mysqlLexical("/*!"),
	Names:      mysqlNames,
	Grammar:    mysqlGrammar,
	Vocabulary: mysqlVocabulary,
	Semantics:  mysqlSemantics,
})

var mysqlNames = Names{Quotes: "`", Bare: Ignored, Quoted: Ignored, ExactTables: true}

func mysqlLexical(executableComments ...string) Lexical {
	return Lexical{
		Escapes:            &Escapes{Letters: "0\x00b\bn\nr\rt\tZ\x1a", Kept: "%_"},
		DoubleQuoted:       true,
		Joining:            AlwaysJoined,
		Prefixes:           []string{"N", "X", "B"},
		Introducers:        true,
		NameStart:          "$",
		NamePart:           "$",
		AnyNameLetter:      true,
		DigitNames:         true,
		Variables:          "@",
		HexNumbers:         HexIsBytes,
		LineComments:       []string{"#"},
		SpaceAfterDashes:   true,
		ExecutableComments: executableComments,
		Client:             MySQLCommand,
	}
}

var mysqlGrammar = Grammar{
	has: []Feature{
		OnDuplicateKey, Replace, InsertIgnore, InsertSet, InsertWithoutInto, RowAlias, LooseValues, WithBeforeUpdate,
		UpdateJoin, WriteLimit, DeleteUsing, DeleteJoin, BareTruncate, LimitComma, SelectOption, StringAlias, WithRollup,
		DistinctSetOperator, RowLock, TableQuery, AliasColumns, Lateral, JoinWithoutCondition, IndexHint, Partition,
		BacktickName, NationalString, IntervalNumber, TypeLastConvert, LogicalSymbols, WordOperator, NullSafeEqual,
		ChainedComparison, RegexpOperator, AtTimeZone, JSONArrow, Separator,
	},
	lacks: []Feature{
		CommaPosition, Merge, NullsOrder, FullJoin, PipesConcat,
	},
	mayHave: []Feature{
		Sampling, SpacedCall, // a connection may set IGNORE_SPACE
	},
	tight:    mysqlTight,
	upsert:   "Write ON DUPLICATE KEY UPDATE column = VALUES(column).",
	rowLimit: "Put LIMIT n at the end of the query.",
	interval: "Write INTERVAL 1 DAY.",
	instead: map[Feature]string{
		PipesConcat: "Write CONCAT(a, b).",
		UpdateFrom:  "Write UPDATE t JOIN u ON ... SET ...",
		ILike:       "Write LIKE, which ignores case under the default collation.",
	},
	reserved: mysqlReserved + `
		CUBE CUME_DIST DATABASE DENSE_RANK EMPTY FIRST_VALUE FUNCTION GENERATED GET GROUPING GROUPS JSON_TABLE LAG
		LAST_VALUE LATERAL LEAD NTH_VALUE NTILE OF OPTION PERCENT_RANK RANK ROW SCHEMA STORED SYSTEM VIRTUAL WINDOW
		IO_AFTER_GTIDS IO_BEFORE_GTIDS MANUAL OPTIMIZER_COSTS PARALLEL QUALIFY TABLESAMPLE`,
}

const mysqlTight = `ADDDATE BIT_AND BIT_OR BIT_XOR CAST COUNT CURDATE CURTIME DATE_ADD DATE_SUB EXTRACT GROUP_CONCAT MAX MID MIN NOW
	POSITION STD STDDEV STDDEV_POP STDDEV_SAMP SUBDATE SUBSTR SUBSTRING SUM TRIM VARIANCE VAR_POP VAR_SAMP`

const mysqlReserved = `
	ACCESSIBLE ADD ALL ALTER ANALYZE AND AS ASC ASENSITIVE BEFORE BETWEEN BIGINT BINARY BLOB BOTH BY CALL CASCADE CASE
	CHANGE CHAR CHARACTER CHECK COLLATE COLUMN CONDITION CONSTRAINT CONTINUE CONVERT CREATE CROSS CURRENT_DATE
	CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURSOR DATABASES DAY_HOUR DAY_MICROSECOND DAY_MINUTE DAY_SECOND DEC
	DECIMAL DECLARE DEFAULT DELAYED DELETE DESC DESCRIBE DETERMINISTIC DISTINCT DISTINCTROW DIV DOUBLE DROP DUAL EACH
	ELSE ELSEIF ENCLOSED ESCAPED EXCEPT EXISTS EXIT EXPLAIN FALSE FETCH FLOAT FLOAT4 FLOAT8 FOR FORCE FOREIGN FROM
	FULLTEXT GRANT GROUP HAVING HIGH_PRIORITY HOUR_MICROSECOND HOUR_MINUTE HOUR_SECOND IF IGNORE IN INDEX INFILE INNER
	INOUT INSENSITIVE INSERT INT INT1 INT2 INT3 INT4 INT8 INTEGER INTERSECT INTERVAL INTO IS ITERATE JOIN KEY KEYS
	KILL LEADING LEAVE LEFT LIKE LIMIT LINEAR LINES LOAD LOCALTIME LOCALTIMESTAMP LOCK LONG LONGBLOB LONGTEXT LOOP
	LOW_PRIORITY MATCH MAXVALUE MEDIUMBLOB MEDIUMINT MEDIUMTEXT MIDDLEINT MINUTE_MICROSECOND MINUTE_SECOND MOD
	MODIFIES NATURAL NOT NO_WRITE_TO_BINLOG NULL NUMERIC ON OPTIMIZE OPTIONALLY OR ORDER OUT OUTER OUTFILE OVER
	PARTITION PRECISION PRIMARY PROCEDURE PURGE RANGE READ READS READ_WRITE REAL RECURSIVE REFERENCES REGEXP RELEASE
	RENAME REPEAT REPLACE REQUIRE RESIGNAL RESTRICT RETURN REVOKE RIGHT RLIKE ROW_NUMBER ROWS SCHEMAS
	SECOND_MICROSECOND SELECT SENSITIVE SEPARATOR SET SHOW SIGNAL SMALLINT SPATIAL SPECIFIC SQL SQLEXCEPTION SQLSTATE
	SQLWARNING SQL_BIG_RESULT SQL_CALC_FOUND_ROWS SQL_SMALL_RESULT SSL STARTING STRAIGHT_JOIN TABLE TERMINATED THEN
	TINYBLOB TINYINT TINYTEXT TO TRAILING TRIGGER TRUE UNDO UNION UNIQUE UNLOCK UNSIGNED UPDATE USAGE USE USING
	UTC_DATE UTC_TIME UTC_TIMESTAMP VALUES VARBINARY VARCHAR VARCHARACTER VARYING WHEN WHERE WHILE WITH WRITE XOR
	YEAR_MONTH ZEROFILL`

var mysqlTypes = typeTable{
	{"TINYINT,BOOLEAN,BOOL,INT1", integerType(8)}, {"MEDIUMINT,INT3", integerType(24)}, {"INT,INTEGER,INT4", integerType(32)},
	{"BIGINT,INT8,SIGNED,SIGNED INTEGER,SIGNED INT", integerType(64)},
	{"BIGINT,SERIAL,UNSIGNED,UNSIGNED INTEGER,UNSIGNED INT", types.Type{Kind: types.Integer, Bits: 64, Unsigned: true}},
	{"DECIMAL,NUMERIC,DEC,FIXED", decimalType(10, 0)}, {"FLOAT", floatType(32)}, {"DOUBLE,DOUBLE PRECISION,REAL", floatType(64)},
	{"VARCHAR,CHARACTER VARYING,NVARCHAR,NATIONAL VARCHAR", textType(0, varyingText)}, {"CHAR,CHARACTER,NCHAR", textType(1, paddedText)},
	{"TINYTEXT", textType(255, byteText)}, {"TEXT", textType(65535, byteText)}, {"MEDIUMTEXT", textType(1<<24-1, byteText)}, {"LONGTEXT", textType(0, byteText)},
	{"BINARY", binaryType(1, true)}, {"VARBINARY", binaryType(0, false)}, {"TINYBLOB", binaryType(255, false)}, {"BLOB", binaryType(65535, false)},
	{"MEDIUMBLOB", binaryType(1<<24-1, false)}, {"LONGBLOB", binaryType(0, false)},
	{"TIME", timeType(types.Time, 0)}, {"DATETIME", timeType(types.Timestamp, 0)}, {"TIMESTAMP", timeType(types.TimestampTZ, 0)},
	{"JSON", plainType(types.JSON)}, {"ENUM", plainType(types.Enum)},
}.over(standardTypes)

var mysqlInferred = InferredTypes{Text: "LONGTEXT", KeyText: "VARCHAR(255)", Integer: "BIGINT", Decimal: "DECIMAL(65, 20)", Float: "DOUBLE", Boolean: "BOOLEAN", Timestamp: "DATETIME(6)", JSON: "JSON"}

var mysqlWays = map[Purpose]string{
	JoinRows: "GROUP_CONCAT(x SEPARATOR ',')", AddToDate: "DATE_ADD(d, INTERVAL 1 DAY)", DateDifference: "TIMESTAMPDIFF(DAY, earlier, later)",
	TruncateDate: "DATE(d)", FormatDate: "DATE_FORMAT(d, '%Y-%m-%d')", ParseDate: "STR_TO_DATE(s, '%Y-%m-%d')", TextLength: "CHAR_LENGTH(s)",
	NewUUID: "UUID()", ReadJSON: "JSON_EXTRACT(j, '$.key')",
}

var mysqlVocabulary = Vocabulary{
	Types: mysqlTypes, CastLength: -1, Inferred: mysqlInferred, SystemTables: mysqlSystemTables, PseudoColumns: "_ROWID",
	Lacks: mysqlLacks + " NVL NVL2 DECODE ADD_MONTHS MONTHS_BETWEEN TO_CHAR TO_DATE TO_NUMBER" + onlyOracle, Ways: mysqlWays,
	Limits: Limits{StatementBytes: Bound{Max: 64 << 20, Error: "error 1153"}, Params: Bound{Max: 65535, Error: "error 1390"}},
}

var mysqlSemantics = Semantics{
	Family:             MySQL,
	Typing:             TextIsGuessed,
	BooleansAreNumbers: true,
	Numbers: NumberRules{
		Decimals: FourMorePlaces, IntegerDivision: DecimalQuotient, IntegerBits: 64,
		ExponentsAreFloats: true, FloatStyle: BareExponent,
	},
	Text: TextRules{
		Collation:            IgnoresCase | IgnoresAccents | SymbolsFirst, // utf8mb4_0900_ai_ci
		NationalIsThreeBytes: true, Padding: PaddingDropped, TrimsSurplusSpaces: true, LikeEscape: '\\', BinaryIsText: true,
	},
	Times: TimeRules{
		ZoneInLocal: ZoneRefused, Digits: 6, PrintedDigits: DeclaredDigits, Masks: PercentMasks,
	},
	JSON:   JSONRules{KeyOrder: ShortestFirst, Spaced: true, FractionsAreFloats: true},
	Scopes: ScopeRules{Aliases: InGroupBy | InHaving | InSortKeys, ColumnsInValues: true, JoinsBindTighter: true},
	Queries: QueryRules{
		NullsSortLow: true, GroupsByKey: true, GroupsByPosition: true,
		OneRowTable: "dual", Headings: WrittenHeadings, UniqueDerivedColumns: true,
		CommonTablesOnce: true, MaxRecursion: 999,
	},
	Writes: WriteRules{
		ChecksEachRow: true, SequentialSet: true, CountsUpserts: true, IdentityFollows: true,
		DefinitionsCommit: true, TruncateCommits: true, TruncateRestarts: true, ThroughViews: true,
		IgnoresColumnReferences: true,
	},
	Refuses: mysqlRefusals,
	Errors:  mysqlErrors,
}

var mysqlErrors = &Errors{
	UnknownTable:    "Error 1146: Table '{table}' doesn't exist",
	UnknownColumn:   "Error 1054: Unknown column '{column}'",
	AmbiguousColumn: "Error 1052: Column '{column}' is ambiguous",
	TableExists:     "Error 1050: Table '{table}' already exists",
	ValueCount:      "Error 1136: Column count doesn't match value count",
	Ungrouped:       "Error 1055: Nonaggregated column '{column}' is not functionally dependent on columns in GROUP BY clause",
	GeneratedColumn: "Error 3105: The value specified for generated column '{column}' in table '{table}' is not allowed.",
	SubqueryColumns: "Error 1241: Operand should contain 1 column(s)",
	BadNumber:       "Error 1366: Incorrect {type} value: '{value}'",
	BadTime:         "Error 1292: Incorrect {type} value: '{value}'",
	BadJSON:         "Error 3140: Invalid JSON text: '{value}'",
	BadValue:        "Error 1366: Incorrect {type} value: '{value}'",
	TooLong:         "Error 1406: Data too long for column '{column}'",
	OutOfRange:      "Error 1264: Out of range value {value} for {type}",
	DivisionByZero:  "Error 1365: Division by 0",
	NullValue:       "Error 1048: Column '{column}' cannot be null",
	CheckFailed:     "Error 3819: Check constraint '{name}' is violated",
	SubqueryRows:    "Error 1242: Subquery returns more than 1 row",
	DuplicateKey:    "Error 1062: Duplicate entry '{value}' for key '{name}'",
	MissingParent:   "Error 1452: Cannot add or update a child row: a foreign key constraint fails ({table}, FOREIGN KEY ({column}) REFERENCES {other})",
	StillReferenced: "Error 1451: Cannot delete or update a parent row: a foreign key constraint fails ({table}, FOREIGN KEY ({column}) REFERENCES {other})",
}
